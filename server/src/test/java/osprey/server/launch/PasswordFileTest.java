package osprey.server.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PasswordFileTest {
  @TempDir Path directory;

  @Test
  void aChosenPasswordReplacesTheLastAndIsKept() throws IOException {
    Path file = directory.resolve("pgpass");
    PasswordFile.establish(file, "osprey", null);
    PasswordFile.establish(file, "osprey", "a:b\\c é");
    assertThat(file).hasContent("*:*:*:osprey:a\\:b\\\\c é");
    assertThat(PasswordFile.establish(file, "osprey", null)).isEqualTo("a:b\\c é");
  }

  @Test
  void anEmptyPasswordIsRefused() {
    assertThatThrownBy(() -> PasswordFile.establish(directory.resolve("pgpass"), "osprey", ""))
        .hasMessageContaining("OSPREY_PASSWORD");
  }
}
