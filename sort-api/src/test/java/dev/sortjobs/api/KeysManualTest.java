package dev.sortjobs.api;

import static dev.sortjobs.api.KeyAssertions.PLAIN;
import static dev.sortjobs.api.KeyAssertions.assertBad;
import static dev.sortjobs.api.KeyAssertions.assertRising;
import static dev.sortjobs.api.KeyAssertions.encode;
import static dev.sortjobs.api.KeyAssertions.encodeValue;
import static dev.sortjobs.api.KeyAssertions.show;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeysManualTest {
  @Test
  void theExampleTypeOrdersAddresses(@TempDir Path directory) throws Exception {
    Matcher example =
        Pattern.compile("(?s)```java(.*?)```")
            .matcher(Files.readString(Path.of("../docs/keys.md")));
    assertThat(example.find()).isTrue();
    Path source = Files.writeString(directory.resolve("Ipv4Type.java"), example.group(1));
    Path api = Path.of(KeyType.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", "-cp", api.toString(), source.toString()))
        .isZero();

    URL[] compiled = {directory.toUri().toURL()};
    try (var loader = new URLClassLoader(compiled, KeyType.class.getClassLoader())) {
      KeyType type = (KeyType) loader.loadClass("Ipv4Type").getConstructor().newInstance();
      assertRising(type, "0.0.0.0", "9.255.0.1", "10.0.0.2", "10.0.0.10", "255.255.255.255");
      assertBad(type, PLAIN, "is not an IPv4 address", "10.0.0", "10.0.0.256", "10.0.0.1.", "x");
      assertThat(encode(type, "").reader().isMissing()).isTrue();
      assertThat(encodeValue(type, PLAIN, "10.0.0.2")).isEqualTo(encode(type, "10.0.0.2"));
      assertThat(show(type, "192.0.2.1")).isEqualTo("192.0.2.1");
    }
  }
}
