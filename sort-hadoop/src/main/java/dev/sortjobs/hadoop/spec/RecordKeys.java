package dev.sortjobs.hadoop.spec;

import static com.google.common.base.Preconditions.checkArgument;

import dev.sortjobs.api.Key;
import dev.sortjobs.api.KeyReader;
import dev.sortjobs.api.KeyWriter;
import dev.sortjobs.api.RecordFormat;
import dev.sortjobs.api.SortKey;
import java.util.List;
import java.util.StringJoiner;

/** Converts between ordinary values and the encoded keys of records. */
public final class RecordKeys {
  private RecordKeys() {}

  /** Encodes a value of the first key, or a {@code List} of values of the leading keys. */
  public static KeyWriter encode(List<Key> keys, RecordFormat format, Object value) {
    List<?> values = value instanceof List<?> list ? list : List.of(value);
    checkArgument(
        !values.isEmpty() && values.size() <= keys.size(),
        "%s must hold from 1 to %s values, one for each leading key",
        values,
        keys.size());
    KeyWriter writer = new KeyWriter();
    for (int index = 0; index < values.size(); index++) {
      Key key = keys.get(index);
      Object field = values.get(index);
      writer.setOrder(key.isDescending(), key.isNullsFirst());
      if (field == null || isNullMarker(field, key, format)) {
        writer.writeMissing();
        continue;
      }
      try {
        key.type().encodeValue(field, format.spelling(), writer);
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException("For " + key + ": '" + field + "' " + e.getMessage(), e);
      }
    }
    return writer;
  }

  /** Shows a key, or its leading fields, as each key's type does. */
  public static String show(List<Key> keys, SortKey key) {
    StringJoiner text = new StringJoiner(", ", "(", ")");
    KeyReader fields = key.reader();
    for (int index = 0; fields.hasNext(); index++) {
      if (fields.isMissing()) {
        text.add("missing");
        fields.skip(1);
      } else {
        text.add(keys.get(index).type().show(fields));
      }
    }
    return text.toString();
  }

  private static boolean isNullMarker(Object value, Key key, RecordFormat format) {
    return value instanceof String text
        && (key.nullMarkers().contains(text) || format.nullMarkers().contains(text));
  }
}
