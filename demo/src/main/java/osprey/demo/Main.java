package osprey.demo;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.IHMSHandler;

/// Runs the demo's metastore. The one argument is a folder for the sample files.
///
/// Prints the metastore's URI once the tables exist. The process ends when its standard input
/// closes, which the operating system sees to however the parent ends.
public final class Main {
  private Main() {}

  public static void main(String[] args) throws Exception {
    Thread.ofPlatform().daemon().start(Main::haltWhenInputCloses);
    Path warehouse = Path.of(args[0]).toAbsolutePath();
    Configuration configuration = Metastore.configuration(warehouse);
    IHMSHandler handler = Metastore.handler(configuration);
    new SampleLake(handler, warehouse).create();
    Metastore.serve(handler, System.out::println);
  }

  private static void haltWhenInputCloses() {
    try {
      System.in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      Runtime.getRuntime().halt(0);
    }
  }
}
