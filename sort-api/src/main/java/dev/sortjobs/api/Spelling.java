package dev.sortjobs.api;

import java.nio.charset.Charset;

/**
 * How a file spells its values.
 *
 * @param charset the file's charset, in which ASCII characters are their usual single bytes
 * @param decimalComma whether numbers are written as 1.200,50 instead of 1,200.50
 */
public record Spelling(Charset charset, boolean decimalComma) {}
