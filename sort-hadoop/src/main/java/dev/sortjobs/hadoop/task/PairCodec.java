package dev.sortjobs.hadoop.task;

import static java.util.Objects.requireNonNull;

import dev.sortjobs.api.KeyWriter;
import dev.sortjobs.api.internal.Bytes;
import dev.sortjobs.hadoop.engine.RecordView;
import dev.sortjobs.hadoop.spec.EncodedOrder;
import dev.sortjobs.hadoop.spec.KeyCodec;
import dev.sortjobs.hadoop.spec.KeyCodecs;
import dev.sortjobs.hadoop.spec.SortSpec;
import dev.sortjobs.hadoop.spec.UserCode;
import dev.sortjobs.hadoop.spec.ValueCodec;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;
import org.jspecify.annotations.Nullable;

/**
 * Turns the keys and values of users' code into records and back. A standard key is rebuilt from
 * its encoded fields. A key of the user's own class travels serialized, before its value.
 */
final class PairCodec {
  private static final int KEY_LENGTH_BYTES = 4;

  private final Class<?> keyClass;
  private final Class<?> valueClass;
  private final EncodedOrder order;
  private final @Nullable KeyCodec<Object> standardKeys;
  private final @Nullable ValueCodec carriedKeys;
  private final ValueCodec values;
  private final boolean valuesAreLines;
  private final ValueCodec.Sink stored = new ValueCodec.Sink();
  private Object key = NullWritable.get();

  PairCodec(SortSpec spec, Configuration conf) throws IOException {
    this.keyClass = requireNonNull(spec.code().keyClass());
    this.valueClass = requireNonNull(spec.code().valueClass());
    this.order = new EncodedOrder(spec);
    boolean standard = spec.code().keyFields() == null;
    this.standardKeys = standard ? KeyCodecs.of(keyClass) : null;
    this.carriedKeys = standard ? null : ValueCodec.of(keyClass, conf);
    this.values = ValueCodec.of(valueClass, conf);
    this.valuesAreLines = spec.records() != null && spec.records().format().recordLength() == 0;
    if (standard) {
      key = UserCode.create(keyClass, conf);
    }
  }

  /** Returns the sort key, valid until the next call. */
  KeyWriter encodeKey(Object key) {
    return order.encode(key);
  }

  /** Checks both types, and returns the record's value, valid until the next call. */
  ValueCodec.Sink encodeValue(Object key, Object value) throws IOException {
    HostedMapper.checkType("key", key, keyClass);
    HostedMapper.checkType("value", value, valueClass);
    stored.length = 0;
    if (carriedKeys != null) {
      stored.extend(KEY_LENGTH_BYTES);
      carriedKeys.write(key, stored);
      long head = Bytes.littleEndian(stored.bytes, 0);
      Bytes.putLittleEndian(stored.bytes, 0, (head & ~0xFFFFFFFFL) | stored.length);
    }
    values.write(value, stored);
    return stored;
  }

  /** Returns the record's key, in an object that is reused. */
  Object decodeKey(RecordView record) throws IOException {
    if (standardKeys != null) {
      int end = record.keyStart + record.keyLength;
      standardKeys.decode(order.ownFields(record.keyBytes, record.keyStart, end), key);
      return key;
    }
    return requireNonNull(carriedKeys)
        .read(record.valueBytes, record.valueStart + KEY_LENGTH_BYTES, valueStart(record));
  }

  /** Returns the record's value, in an object that is reused. */
  Object decodeValue(RecordView record) throws IOException {
    int end = valuesAreLines ? Lines.contentEnd(record) : record.valueStart + record.valueLength;
    return values.read(record.valueBytes, valueStart(record), end);
  }

  private int valueStart(RecordView record) {
    return carriedKeys == null
        ? record.valueStart
        : record.valueStart + (int) Bytes.littleEndian(record.valueBytes, record.valueStart);
  }
}
