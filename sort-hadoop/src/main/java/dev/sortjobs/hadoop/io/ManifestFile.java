package dev.sortjobs.hadoop.io;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sortjobs.api.Key;
import dev.sortjobs.api.KeyType;
import dev.sortjobs.api.KeyTypes;
import dev.sortjobs.api.KeyWriter;
import dev.sortjobs.api.Keys;
import dev.sortjobs.api.RecordFormat;
import dev.sortjobs.api.SortKey;
import dev.sortjobs.api.internal.KeyPlace;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Stores a {@link Manifest} as JSON. Users keep these files: docs/formats.md gives the format. */
public final class ManifestFile {
  public static final String NAME = "_manifest.json";

  /** Longer keys are cut to this many bytes, which keeps the file small. */
  public static final int MAX_KEY_BYTES = 256;

  private static final int VERSION = 1;

  private ManifestFile() {}

  // The streaming generator, because starting an ObjectMapper would slow every small job.
  static void write(Manifest manifest, Path folder, Configuration conf) throws IOException {
    try (OutputStream file = folder.getFileSystem(conf).create(new Path(folder, NAME));
        JsonGenerator json = new JsonFactory().createGenerator(file).useDefaultPrettyPrinter()) {
      json.writeStartObject();
      json.writeNumberField("version", VERSION);
      json.writeBooleanField("ordered", manifest.ordered());
      if (manifest.format() != null) {
        writeFormat(manifest.format(), json);
      }
      json.writeArrayFieldStart("keys");
      for (Key key : manifest.keys()) {
        writeKey(key, json);
      }
      json.writeEndArray();
      json.writeNumberField("groupFields", manifest.groupFields());
      json.writeBooleanField("derivedGroup", manifest.derivedGroup());
      json.writeArrayFieldStart("parts");
      for (PartSummary part : manifest.parts()) {
        writePart(part, json);
      }
      json.writeEndArray();
      json.writeEndObject();
    }
  }

  private static void writeFormat(RecordFormat format, JsonGenerator json) throws IOException {
    json.writeObjectFieldStart("format");
    json.writeStringField("kind", format.kind().name());
    if (format.declaredSeparator().isPresent()) {
      json.writeStringField("separator", format.declaredSeparator().get());
    }
    json.writeNumberField("recordLength", format.recordLength());
    json.writeBooleanField("header", format.hasHeader());
    json.writeBooleanField("headerInEveryPart", format.hasHeaderInEveryPart());
    json.writeStringField("charset", format.spelling().charset().name());
    json.writeBooleanField("decimalComma", format.spelling().decimalComma());
    writeMarkers(format.nullMarkers(), json);
    json.writeEndObject();
  }

  private static void writeKey(Key key, JsonGenerator json) throws IOException {
    json.writeStartObject();
    if (key.place() instanceof KeyPlace.Column column) {
      json.writeNumberField("column", column.number());
    } else if (key.place() instanceof KeyPlace.Named named) {
      json.writeStringField("name", named.name());
    } else if (key.place() instanceof KeyPlace.ByteRange range) {
      json.writeNumberField("firstByte", range.first());
      json.writeNumberField("lastByte", range.last());
    }
    json.writeStringField("type", key.type().name());
    json.writeBooleanField("descending", key.isDescending());
    json.writeBooleanField("nullsFirst", key.isNullsFirst());
    writeMarkers(key.nullMarkers(), json);
    json.writeEndObject();
  }

  private static void writeMarkers(List<String> markers, JsonGenerator json) throws IOException {
    json.writeFieldName("nullIf");
    json.writeArray(markers.toArray(new String[0]), 0, markers.size());
  }

  private static void writePart(PartSummary part, JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeNumberField("records", part.records());
    if (part.firstKey() != null && part.lastKey() != null) {
      json.writeStringField("firstKey", hex(part.firstKey()));
      json.writeStringField("lastKey", hex(part.lastKey()));
    }
    json.writeArrayFieldStart("files");
    for (PartSummary.StoredFile file : part.files()) {
      json.writeStartObject();
      json.writeStringField("name", file.name());
      json.writeNumberField("bytes", file.bytes());
      json.writeNumberField("crc32c", file.crc32c());
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private static String hex(SortKey key) {
    return HexFormat.of().formatHex(key.toByteArray(), 0, Math.min(key.length(), MAX_KEY_BYTES));
  }

  /** Reads a folder's manifest, if it has one. */
  public static Optional<Manifest> read(Path folder, Configuration conf) throws IOException {
    Path path = new Path(folder, NAME);
    FileSystem fileSystem = path.getFileSystem(conf);
    if (!fileSystem.exists(path)) {
      return Optional.empty();
    }
    try (InputStream file = fileSystem.open(path)) {
      JsonNode json = new ObjectMapper().readTree(file);
      int version = json.required("version").asInt();
      checkArgument(version == VERSION, "its version is %s: use a newer SortJobs", version);
      List<Key> keys = new ArrayList<>();
      json.required("keys").forEach(key -> keys.add(readKey(key)));
      List<PartSummary> parts = new ArrayList<>();
      json.required("parts").forEach(part -> parts.add(readPart(part, parts.size())));
      return Optional.of(
          new Manifest(
              json.required("ordered").asBoolean(),
              json.has("format") ? readFormat(json.get("format")) : null,
              keys,
              json.required("groupFields").asInt(),
              json.required("derivedGroup").asBoolean(),
              parts));
    } catch (IOException | IllegalArgumentException e) {
      throw new IOException("Cannot read " + JobPaths.shown(path) + ": " + e.getMessage(), e);
    }
  }

  private static RecordFormat readFormat(JsonNode json) {
    RecordFormat format =
        switch (RecordFormat.Kind.valueOf(json.required("kind").asText())) {
          case CSV -> RecordFormat.csv();
          case LINES -> RecordFormat.lines();
          case FIXED_LENGTH -> RecordFormat.fixedLength(json.required("recordLength").asInt());
          default -> RecordFormat.tsv();
        };
    if (json.has("separator")) {
      String separator = json.get("separator").asText();
      format = separator.isEmpty() ? format.separatedByBlanks() : format.separator(separator);
    }
    format = json.path("header").asBoolean() ? format.header() : format;
    format = json.path("headerInEveryPart").asBoolean() ? format.headerInEveryPart() : format;
    format = json.path("decimalComma").asBoolean() ? format.decimalComma() : format;
    return format.charset(Charset.forName(json.required("charset").asText())).nullIf(markers(json));
  }

  private static Key readKey(JsonNode json) {
    Key key = Keys.wholeRecord();
    if (json.has("column")) {
      key = Keys.column(json.get("column").asInt());
    } else if (json.has("name")) {
      key = Keys.column(json.get("name").asText());
    } else if (json.has("firstByte")) {
      key = Keys.bytes(json.get("firstByte").asInt(), json.required("lastByte").asInt());
    }
    key = key.as(typeNamed(json.required("type").asText())).nullIf(markers(json));
    key = json.path("descending").asBoolean() ? key.descending() : key;
    return json.path("nullsFirst").asBoolean() ? key.nullsFirst() : key;
  }

  private static KeyType typeNamed(String name) {
    try {
      return KeyTypes.named(name);
    } catch (IllegalArgumentException notBuiltIn) {
      return new ForeignType(name);
    }
  }

  private static String[] markers(JsonNode json) {
    List<String> markers = new ArrayList<>();
    json.path("nullIf").forEach(marker -> markers.add(marker.asText()));
    return markers.toArray(new String[0]);
  }

  private static PartSummary readPart(JsonNode json, int number) {
    List<PartSummary.StoredFile> files = new ArrayList<>();
    for (JsonNode file : json.required("files")) {
      files.add(
          new PartSummary.StoredFile(
              file.required("name").asText(),
              file.required("bytes").asLong(),
              file.required("crc32c").asLong()));
    }
    return new PartSummary(
        number,
        json.required("records").asLong(),
        sortKey(json.get("firstKey")),
        sortKey(json.get("lastKey")),
        files);
  }

  private static @Nullable SortKey sortKey(@Nullable JsonNode hex) {
    byte[] bytes = hex == null ? null : HexFormat.of().parseHex(hex.asText());
    return bytes == null ? null : SortKey.copyOf(bytes, 0, bytes.length);
  }

  /** A type of the user's, which a manifest can name but not bring along. */
  private record ForeignType(String name) implements KeyType {
    @Override
    public void encode(byte[] field, int from, int to, KeyWriter key) {
      throw new IllegalStateException("The key type " + name + " is not built in: give the keys");
    }
  }
}
