package dev.sortjobs.cluster;

import static net.bytebuddy.matcher.ElementMatchers.named;
import static net.bytebuddy.matcher.ElementMatchers.takesArguments;

import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.asm.Advice;

/**
 * Keeps a JVM's servers on loopback. The test cluster has no authentication, and Hadoop has no
 * setting that takes its shuffle and ApplicationMaster ports off the other interfaces.
 */
public final class LoopbackAgent {
  private LoopbackAgent() {}

  public static void premain(String options, Instrumentation jvm)
      throws ClassNotFoundException, UnmodifiableClassException {
    Class<?> channel = Class.forName("sun.nio.ch.ServerSocketChannelImpl");
    byte[] patched =
        new ByteBuddy()
            .decorate(channel)
            .visit(Advice.to(LoopbackAgent.class).on(named("bind").and(takesArguments(2))))
            .make()
            .getBytes();
    jvm.redefineClasses(new ClassDefinition(channel, patched));
  }

  @Advice.OnMethodEnter
  @SuppressWarnings("UnusedVariable") // The assignment replaces the method's argument.
  static void bind(@Advice.Argument(value = 0, readOnly = false) SocketAddress address) {
    if (address instanceof InetSocketAddress wanted) {
      address = new InetSocketAddress(InetAddress.getLoopbackAddress(), wanted.getPort());
    }
  }
}
