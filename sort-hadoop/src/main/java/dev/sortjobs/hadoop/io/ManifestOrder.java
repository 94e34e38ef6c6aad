package dev.sortjobs.hadoop.io;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sortjobs.api.Grouping;
import dev.sortjobs.api.Groupings;
import dev.sortjobs.api.Key;
import dev.sortjobs.api.KeyReader;
import dev.sortjobs.api.KeyType;
import dev.sortjobs.api.KeyTypes;
import dev.sortjobs.api.KeyWriter;
import dev.sortjobs.api.Keys;
import dev.sortjobs.api.internal.KeyPlace;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The keys and the grouping in a manifest's JSON. A user's own are named, but not brought back. */
public final class ManifestOrder {
  private static final Pattern BUILT_IN_GROUPING =
      Pattern.compile("(firstCharacters|buckets)\\((\\d+)\\)");

  private ManifestOrder() {}

  /** Stands for a key type that this process does not have. */
  public record AbsentType(String name) implements KeyType {
    @Override
    public void encode(byte[] field, int from, int to, KeyWriter key) {
      throw new IllegalStateException("The key type " + name + " is not built in");
    }
  }

  /** Stands for a grouping of the user's. */
  public record AbsentGrouping(int fields) implements Grouping.Derived {
    @Override
    public void derive(KeyReader key, KeyWriter group) {
      throw new IllegalStateException("The grouping is not built in");
    }
  }

  static void writeKey(Key key, int column, JsonGenerator json) throws IOException {
    json.writeStartObject();
    if (column >= 0) {
      json.writeNumberField("column", column + 1);
    }
    if (key.place() instanceof KeyPlace.Named named) {
      json.writeStringField("name", named.name());
    } else if (key.place() instanceof KeyPlace.ByteRange range) {
      json.writeNumberField("firstByte", range.first());
      json.writeNumberField("lastByte", range.last());
    }
    // A user's type may have any name, even that of a built-in one.
    json.writeStringField(isBuiltIn(key.type()) ? "type" : "customType", key.type().name());
    json.writeBooleanField("descending", key.isDescending());
    json.writeBooleanField("nullsFirst", key.isNullsFirst());
    ManifestFile.writeTexts("nullIf", key.nullMarkers(), json);
    json.writeEndObject();
  }

  static Key readKey(JsonNode json) {
    Key key = Keys.wholeRecord();
    if (json.has("name")) {
      key = Keys.column(json.get("name").asText());
    } else if (json.has("column")) {
      key = Keys.column(json.get("column").asInt());
    } else if (json.has("firstByte")) {
      key = Keys.bytes(json.get("firstByte").asInt(), json.required("lastByte").asInt());
    }
    key = key.as(readType(json)).nullIf(ManifestFile.readTexts("nullIf", json));
    key = json.required("descending").asBoolean() ? key.descending() : key;
    return json.required("nullsFirst").asBoolean() ? key.nullsFirst() : key;
  }

  private static KeyType readType(JsonNode json) {
    if (json.has("customType")) {
      return new AbsentType(json.get("customType").asText());
    }
    String name = json.required("type").asText();
    try {
      return KeyTypes.named(name);
    } catch (IllegalStateException lacksIcu) {
      return new AbsentType(name);
    }
  }

  static void writeGrouping(Grouping grouping, JsonGenerator json) throws IOException {
    json.writeObjectFieldStart("group");
    json.writeNumberField("fields", grouping.fields());
    if (grouping instanceof Grouping.Derived) {
      json.writeStringField("derivedBy", isBuiltIn(grouping) ? grouping.toString() : "custom");
    }
    json.writeEndObject();
  }

  static Grouping readGrouping(JsonNode json) {
    int fields = json.required("fields").asInt();
    if (!json.has("derivedBy")) {
      return Groupings.leadingFields(fields);
    }
    Matcher builtIn = BUILT_IN_GROUPING.matcher(json.get("derivedBy").asText());
    if (!builtIn.matches()) {
      return new AbsentGrouping(fields);
    }
    return builtIn.group(1).equals("buckets")
        ? Groupings.buckets(Long.parseLong(builtIn.group(2)))
        : Groupings.firstCharacters(Integer.parseInt(builtIn.group(2)));
  }

  private static boolean isBuiltIn(Object strategy) {
    return strategy.getClass().getName().startsWith("dev.sortjobs.api.");
  }
}
