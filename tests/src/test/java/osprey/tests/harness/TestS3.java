package osprey.tests.harness;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/// A real S3 server, SeaweedFS, on loopback. It checks the signature of each request.
public record TestS3(int port) {
  public static final String BUCKET = "lake";
  public static final String ACCESS_KEY = "dummy-access";
  public static final String SECRET_KEY = "dummy/hush+hush";

  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final String IDENTITIES =
      """
      {"identities": [{"name": "tests", "actions": ["Admin", "Read", "Write", "List", "Tagging"],
        "credentials": [{"accessKey": "%s", "secretKey": "%s"}]}]}
      """
          .formatted(ACCESS_KEY, SECRET_KEY);

  private static @Nullable TestS3 shared;

  /// Started at first use, and stopped with the JVM.
  public static synchronized TestS3 shared() {
    try {
      if (shared == null) {
        shared = start(Files.createTempDirectory("osprey-s3"));
      }
      return shared;
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException("SeaweedFS did not start; ./osprey test installs it", e);
    }
  }

  /// The site properties of a server that has the endpoint, but no keys.
  public Map<String, String> propertiesWithoutKeys() {
    return Map.of(
        "fs.s3a.endpoint",
        "http://127.0.0.1:" + port,
        "fs.s3a.endpoint.region",
        "us-east-1",
        "fs.s3a.path.style.access",
        "true");
  }

  public Map<String, String> properties() {
    Map<String, String> properties = new HashMap<>(propertiesWithoutKeys());
    properties.put("fs.s3a.access.key", ACCESS_KEY);
    properties.put("fs.s3a.secret.key", SECRET_KEY);
    return properties;
  }

  /// For a client other than Osprey.
  public Configuration configuration() {
    Configuration configuration = new Configuration();
    properties().forEach(configuration::set);
    configuration.set(
        "fs.s3a.aws.credentials.provider", "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider");
    configuration.set("fs.s3a.input.stream.type", "classic");
    configuration.set("fs.s3a.fast.upload.buffer", "array");
    return configuration;
  }

  private static TestS3 start(Path directory) throws IOException, InterruptedException {
    Files.writeString(directory.resolve("s3.json"), IDENTITIES);
    List<String> command =
        new ArrayList<>(
            List.of(
                Objects.requireNonNullElse(System.getenv("OSPREY_WEED"), "weed"),
                "server",
                "-dir=.",
                "-ip=127.0.0.1",
                "-ip.bind=127.0.0.1",
                "-master.telemetry=false",
                "-master.volumeSizeLimitMB=64",
                "-volume.max=32",
                "-volume.minFreeSpace=0",
                "-s3",
                "-s3.config=s3.json",
                "-s3.port.iceberg=0"));
    List<ServerSocket> free = new ArrayList<>();
    for (String part : List.of("s3", "master", "volume", "filer")) {
      for (String option : List.of("port", "port.grpc")) {
        free.add(new ServerSocket(0, 1, InetAddress.getLoopbackAddress()));
        command.add("-%s.%s=%d".formatted(part, option, free.getLast().getLocalPort()));
      }
    }
    TestS3 s3 = new TestS3(free.getFirst().getLocalPort());
    for (ServerSocket socket : free) {
      socket.close();
    }
    Path log = directory.resolve("log");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    builder.environment().clear();
    builder.environment().put("AWS_EC2_METADATA_DISABLED", "true");
    Process process = builder.start();
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  process.destroyForcibly().onExit().join();
                  FileUtils.deleteQuietly(directory.toFile());
                }));
    Instant deadline = Instant.now().plus(PATIENCE);
    while (!s3.takesWrites()) {
      if (process.waitFor(300, TimeUnit.MILLISECONDS) || Instant.now().isAfter(deadline)) {
        throw new IOException(Files.readString(log));
      }
    }
    return s3;
  }

  private boolean takesWrites() {
    try (Socket _ = new Socket(InetAddress.getLoopbackAddress(), port);
        S3Client client =
            S3Client.builder()
                .endpointOverride(URI.create("http://127.0.0.1:" + port))
                .region(Region.US_EAST_1)
                .forcePathStyle(true)
                .credentialsProvider(() -> AwsBasicCredentials.create(ACCESS_KEY, SECRET_KEY))
                .build()) {
      if (client.listBuckets().buckets().isEmpty()) {
        client.createBucket(request -> request.bucket(BUCKET));
      }
      client.putObject(
          request -> request.bucket(BUCKET).key("ready"), RequestBody.fromString("yes"));
      return true;
    } catch (IOException | SdkException _) {
      return false;
    }
  }
}
