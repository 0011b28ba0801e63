package osprey.connector.hive;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import osprey.connector.file.format.Options;
import osprey.connector.file.location.PxfUri;
import osprey.spi.connector.ExternalDefinition;
import osprey.spi.error.OspreyException;

/// The location of an external table with a Hive profile. Every such profile reads any Hive table,
/// since the metastore says how it is stored.
///
/// @param filtersFiles the option PPD, if given
record HiveProfile(PxfUri uri, Optional<Boolean> filtersFiles) {
  private static final String PROTOCOL = "hive";

  /// Checks the options. Empty for another connector's table.
  static Optional<HiveProfile> of(ExternalDefinition definition) {
    return PxfUri.of(definition)
        .filter(uri -> uri.profile().protocol().equals(PROTOCOL))
        .map(
            uri -> {
              if (definition.writable()) {
                throw OspreyException.unsupported("writing to a Hive table")
                    .withHint(
                        "Write files with an hdfs profile, and add their folder to the table in Hive.");
              }
              Map<String, String> given = new HashMap<>(uri.options());
              given.putAll(definition.options());
              Options options = new Options(given);
              // These and the FORMAT clause shaped the traffic between PXF and the database.
              options.ignore(
                  "delimiter",
                  "vectorize",
                  "thread_safe",
                  "stats_max_fragments",
                  "stats_sample_ratio",
                  "error_log_persistent",
                  "server");
              requireDefault(options, "collection_delim", ",");
              requireDefault(options, "mapkey_delim", ":");
              Optional<Boolean> filtersFiles =
                  options.flag("disable_ppd", false)
                      ? Optional.of(false)
                      : options.text("ppd").map(_ -> options.flag("ppd", true));
              options.ignore("ppd");
              options.rejectUnknown();
              return new HiveProfile(uri, filtersFiles);
            });
  }

  private static void requireDefault(Options options, String name, String value) {
    if (!options.text(name).orElse(value).equals(value)) {
      throw OspreyException.unsupported(
              "a %s other than \"%s\" on a Hive table"
                  .formatted(name.toUpperCase(Locale.ROOT), value))
          .withDetail("Nested values are printed as JSON.");
    }
  }

  static boolean isHive(String profileName) {
    return profileName.toLowerCase(Locale.ROOT).startsWith(PROTOCOL);
  }
}
