package dev.sortjobs.api.internal;

import dev.sortjobs.api.BadValueException;
import dev.sortjobs.api.Key;
import dev.sortjobs.api.KeyReader;
import dev.sortjobs.api.KeyType;
import dev.sortjobs.api.KeyWriter;
import dev.sortjobs.api.RecordFormat;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Encodes the keys of the record on which a scanner stands. For one thread. */
public final class RecordKeyEncoder {
  private final Layout layout;
  private final Charset charset;
  private final Field[] fields;
  private final boolean hasHeader;
  private final @Nullable RowShape shape;

  public RecordKeyEncoder(List<Key> keys, Layout layout) {
    this.layout = layout;
    this.charset = layout.dialect().format().spelling().charset();
    this.hasHeader =
        !layout.columnNames().isEmpty() || FileTop.expectsHeader(layout.dialect().format(), keys);
    this.shape = RowShape.appliesTo(layout) ? new RowShape(layout, FileTop.hasNames(keys)) : null;
    this.fields = new Field[keys.size()];
    for (int index = 0; index < fields.length; index++) {
      fields[index] = new Field(keys.get(index), layout.keyColumns()[index]);
    }
  }

  /** Returns whether the record is an empty row, which is skipped. */
  public boolean isBlankRow(RecordScanner record) {
    return !layout.singleColumn()
        && (record.isBlankLine() || (hasHeader && record.isOnlySeparators()));
  }

  /**
   * Replaces the writer's content with the record's key.
   *
   * @throws BadValueException naming the column, the value and what is wrong with it
   */
  public void encode(RecordScanner record, KeyWriter key) {
    key.clear();
    if (shape != null) {
      shape.check(record);
    }
    if (fields.length > 0) {
      encodeFrom(0, record, key);
    }
  }

  // Around a loop of one or two turns, the JIT hoists more values than there are registers.
  private void encodeFrom(int index, RecordScanner record, KeyWriter key) {
    fields[index].select(record);
    fields[index].encode(record, key);
    if (index + 1 < fields.length) {
      encodeFrom(index + 1, record, key);
    }
  }

  private final class Field {
    private final Key key;
    private final KeyType type;
    private final boolean builtIn;
    private final int column;
    private final int firstByte;
    private final int lastByte;
    private final byte[][] nullMarkers;

    Field(Key key, int column) {
      RecordFormat format = layout.dialect().format();
      this.key = key;
      this.type = key.type().forSpelling(format.spelling());
      this.builtIn = type.getClass().getName().startsWith("dev.sortjobs.api.");
      this.column = column;
      this.firstByte = key.place() instanceof KeyPlace.ByteRange range ? range.first() : 0;
      this.lastByte = key.place() instanceof KeyPlace.ByteRange range ? range.last() : 0;
      List<String> markers = new ArrayList<>(key.nullMarkers());
      markers.addAll(format.nullMarkers());
      markers.removeIf(marker -> !charset.newEncoder().canEncode(marker));
      this.nullMarkers =
          markers.stream().map(marker -> marker.strip().getBytes(charset)).toArray(byte[][]::new);
    }

    void select(RecordScanner record) {
      if (column >= 0) {
        if (column >= record.columnCount()) {
          throw tooFewColumns(record);
        }
        record.selectColumn(column);
      } else if (firstByte == 0) {
        record.selectBytes(record.start(), record.contentEnd());
      } else {
        selectByteRange(record);
      }
    }

    // Editors trim trailing blanks, so text may stop early; a number that does would be misread.
    private void selectByteRange(RecordScanner record) {
      int length = record.contentEnd() - record.start();
      if (length < lastByte && length > 0 && (length < firstByte || !type.name().equals("text"))) {
        throw new BadValueException(key.place() + ": the record has only " + length + " bytes");
      }
      record.selectBytes(
          record.start() + Math.min(length, firstByte - 1),
          record.start() + Math.min(length, lastByte));
    }

    void encode(RecordScanner record, KeyWriter writer) {
      writer.setOrder(key.isDescending(), key.isNullsFirst());
      byte[] bytes = record.valueBytes();
      if (nullMarkers.length > 0 && isNullMarker(bytes, record.valueStart(), record.valueEnd())) {
        writer.writeMissing();
        return;
      }
      int fieldStart = writer.length();
      try {
        type.encode(bytes, record.valueStart(), record.valueEnd(), writer);
      } catch (IllegalArgumentException refusal) {
        throw badValue(record, refusal);
      }
      if (!builtIn) {
        checkOneField(writer, fieldStart);
      }
    }

    private void checkOneField(KeyWriter writer, int fieldStart) {
      KeyReader written = new KeyReader().reset(writer.bytes(), fieldStart, writer.length());
      if (!written.hasNext() || written.skip(1).hasNext()) {
        throw new IllegalStateException(
            "The key type " + type.name() + " must write exactly one field for each value");
      }
    }

    private boolean isNullMarker(byte[] bytes, int from, int to) {
      int first = from;
      int end = to;
      while (first < end && FieldSplitter.isBlank(bytes[first])) {
        first++;
      }
      while (first < end && FieldSplitter.isBlank(bytes[end - 1])) {
        end--;
      }
      for (byte[] marker : nullMarkers) {
        if (Arrays.equals(bytes, first, end, marker, 0, marker.length)) {
          return true;
        }
      }
      return false;
    }

    private BadValueException badValue(RecordScanner record, IllegalArgumentException refusal) {
      String reason =
          refusal instanceof BadValueException
              ? refusal.getMessage()
              : "is not a value of " + type.name() + ": " + refusal.getMessage();
      String value =
          Excerpts.of(record.valueBytes(), record.valueStart(), record.valueEnd(), charset);
      return new BadValueException(
          place() + ": '" + value + "' " + reason + adviceOnValue(record, value));
    }

    private String adviceOnValue(RecordScanner record, String value) {
      Dialect dialect = layout.dialect();
      if (column >= 0 && !dialect.isQuoted() && value.startsWith("\"")) {
        return Advice.ON_QUOTES;
      }
      boolean undivided =
          column >= 0 && dialect.hasColumns() && record.width() == 1 && hasSeparator(value);
      return (undivided ? Advice.onSeparator(dialect) : "") + adviceOnHeader(record, value);
    }

    private String adviceOnHeader(RecordScanner record, String text) {
      boolean mayBeHeader =
          !hasHeader
              && layout.dialect().format().recordLength() == 0
              && record.offset() == layout.dataStart()
              && text.chars().anyMatch(Character::isLetter);
      return mayBeHeader ? Advice.ON_HEADER : "";
    }

    private BadValueException tooFewColumns(RecordScanner record) {
      String content = Excerpts.of(record.bytes(), record.start(), record.contentEnd(), charset);
      int columns = record.columnCount();
      boolean separatorIsProven = layout.columnNames().size() > 1;
      return new BadValueException(
          place()
              + ": '"
              + content
              + "' has only "
              + columns
              + (columns == 1 ? " column" : " columns")
              + (columns > 1 || separatorIsProven ? "" : Advice.onSeparator(layout.dialect()))
              + (hasSeparator(content) ? "" : adviceOnHeader(record, content)));
    }

    private static boolean hasSeparator(String excerpt) {
      return excerpt.contains("\\t") || excerpt.chars().anyMatch(each -> ",;|".indexOf(each) >= 0);
    }

    private String place() {
      if (column < 0) {
        return key.place().toString();
      }
      List<String> names = layout.columnNames();
      return "column "
          + (column + 1)
          + (column < names.size()
              ? " (" + ColumnNames.show(List.of(names.get(column).strip())) + ")"
              : "");
    }
  }
}
