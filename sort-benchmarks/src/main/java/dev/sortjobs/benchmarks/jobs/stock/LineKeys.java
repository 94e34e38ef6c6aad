package dev.sortjobs.benchmarks.jobs.stock;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ibm.icu.text.Collator;
import com.ibm.icu.text.RawCollationKey;
import com.ibm.icu.util.ULocale;
import dev.sortjobs.benchmarks.data.ColumnType;
import dev.sortjobs.benchmarks.data.Dataset;
import dev.sortjobs.benchmarks.data.Workload;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;

/** Gives the shuffle key of a line, in an object that the next call reuses. */
public interface LineKeys {
  WritableComparable<?> of(Text line);

  /** Returns keys for one thread. Text keys are in the first column. */
  static LineKeys create(Workload workload) {
    Dataset dataset = workload.dataset();
    ColumnType type = workload.typeOf(workload.keys().get(0));
    if (workload.sortsWholeLines()) {
      return line -> line;
    }
    if (workload.isGrouped()) {
      YearTemp key = new YearTemp();
      return line -> {
        key.year = (int) dataset.number(line.getBytes(), 0, line.getLength(), 1);
        key.temp = (int) dataset.number(line.getBytes(), 0, line.getLength(), 2);
        return key;
      };
    }
    if (type.isNumeric()) {
      LongWritable key = new LongWritable();
      return line -> {
        key.set(workload.rank(line.getBytes(), 0, line.getLength()));
        return key;
      };
    }
    Text key = new Text();
    if (type == ColumnType.TEXT) {
      return line -> {
        key.set(line.getBytes(), 0, dataset.columnEnd(line.getBytes(), 0, line.getLength()));
        return key;
      };
    }
    Collator collator = Collator.getInstance(ULocale.GERMAN);
    RawCollationKey collated = new RawCollationKey();
    return line -> {
      int end = dataset.columnEnd(line.getBytes(), 0, line.getLength());
      collator.getRawCollationKey(new String(line.getBytes(), 0, end, UTF_8), collated);
      key.set(collated.bytes, 0, collated.size);
      return key;
    };
  }
}
