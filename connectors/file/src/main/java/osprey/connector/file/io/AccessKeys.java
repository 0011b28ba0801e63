package osprey.connector.file.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import org.apache.hadoop.conf.Configuration;
import osprey.spi.connector.Secrets;
import osprey.spi.error.OspreyException;
import osprey.spi.error.SqlState;

/// The keys to S3 that one table brings, in place of its server's.
public record AccessKeys(String accessKey, String secretKey) {
  static final String PROVIDER = "fs.s3a.aws.credentials.provider";
  static final String PLAIN_PROVIDER = "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider";

  /// Whatever else S3A would take credentials from, for one bucket or for all.
  private static final String OTHER_CREDENTIALS =
      "^(hadoop|fs\\.s3a)\\.(bucket\\..*\\.)?(access\\.key|secret\\.key|aws\\.credentials\\.provider|security\\.credential\\.provider\\.path)$";

  /// One word without a colon, for `decode`.
  String encode() {
    return URLEncoder.encode(accessKey, UTF_8) + "&" + URLEncoder.encode(secretKey, UTF_8);
  }

  static AccessKeys decode(String word) {
    String[] keys = word.split("&", 2);
    return new AccessKeys(URLDecoder.decode(keys[0], UTF_8), URLDecoder.decode(keys[1], UTF_8));
  }

  void applyTo(Configuration settings) {
    // Hadoop would fill in such a variable, perhaps with the server's own keys.
    if ((accessKey + secretKey).contains("${")) {
      throw new OspreyException(
          SqlState.INVALID_PARAMETER_VALUE, "accesskey and secretkey may not hold \"${\"");
    }
    settings.getValByRegex(OTHER_CREDENTIALS).keySet().forEach(settings::unset);
    settings.set(PROVIDER, PLAIN_PROVIDER);
    settings.set("fs.s3a.access.key", accessKey);
    settings.set("fs.s3a.secret.key", secretKey);
  }

  @Override
  public String toString() {
    return Secrets.MASK;
  }
}
