package dev.sortjobs.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.sortjobs.api.internal.Bytes;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeyAllocationTest {
  private static final int ROUNDS = 1000;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      long                      | false | 7;-2000000000;+0078; 12 ;12.0;1,234,567;NA;;9223372036854775807
      double                    | false | .097;-1.5e-3;12345.678901234;8; 2.5 ;N/A
      double(grouped)           | false | 1,234.5;2.5
      double                    | true  | 10,5;1.200,00
      decimal                   | false | 19.99;-0.001;1e40;1,234,567.89;null
      decimal                   | true  | 9,75;1.200,00
      date                      | false | 2024-03-09;2024-03-09T14:30:00.5+01:00;09.03.2024;Mar 9, 2024 2:30 PM
      month                     | false | 2024/3/9;09/Mar/2024:07:30:00 -0700
      date(M/d/yy)              | false | 1/21/77;12/31/99
      day(yyyyMMdd HH:mm:ss.SSS) | false | 20240309 14:30:00.250;20231128 00:00:00.000
      """)
  void commonSpellingsAllocateNothing(String name, boolean decimalComma, String fields) {
    KeyType type = KeyTypes.named(name).forSpelling(new Spelling(UTF_8, decimalComma));
    byte[][] padded =
        Arrays.stream(fields.split(";", -1))
            .map(field -> Bytes.padded(field.getBytes(UTF_8)))
            .toArray(byte[][]::new);
    KeyWriter key = new KeyWriter();
    // The first pass loads classes and makes the type's buffers.
    allocatedBytes(type, padded, key);
    assertThat(allocatedBytes(type, padded, key)).isLessThan(ROUNDS);
  }

  private static long allocatedBytes(KeyType type, byte[][] padded, KeyWriter key) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    assertThat(threads.isThreadAllocatedMemoryEnabled()).isTrue();
    long before = threads.getCurrentThreadAllocatedBytes();
    for (int round = 0; round < ROUNDS; round++) {
      for (byte[] field : padded) {
        key.clear();
        type.encode(field, 0, field.length - Bytes.SLACK, key);
      }
    }
    return threads.getCurrentThreadAllocatedBytes() - before;
  }
}
