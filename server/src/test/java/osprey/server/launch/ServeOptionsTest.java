package osprey.server.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class ServeOptionsTest {
  @Test
  void theDefaultsAreLoopbackAndAPassword() {
    ServeOptions options = ServeOptions.parse();
    assertThat(options.checkedAddress().getAddress().isLoopbackAddress()).isTrue();
    assertThat(options.trustsClients()).isFalse();
    assertThat(options.checkedFileRoots()).isEmpty();
  }

  @Test
  void trustIsOnlyForLoopback() {
    assertThatThrownBy(ServeOptions.parse("--auth", "trust", "--listen", "0.0.0.0")::checkedAddress)
        .hasMessageContaining("--auth trust");
  }

  @Test
  void beyondLoopbackTlsIsNeededUnlessTheOperatorOptsOut() {
    assertThatThrownBy(ServeOptions.parse("--listen", "0.0.0.0")::checkedAddress)
        .hasMessageContaining("needs TLS");
    assertThat(
            ServeOptions.parse("--listen", "0.0.0.0", "--allow-unencrypted")
                .checkedAddress()
                .getAddress()
                .isAnyLocalAddress())
        .isTrue();
  }

  @Test
  void memoryIsBoundedByTheOptionAndTheHeap() {
    assertThat(ServeOptions.parse("--memory", "64m").memoryBytes()).isEqualTo(64 << 20);
    assertThat(ServeOptions.parse("--memory", "9TB").memoryBytes())
        .isEqualTo(Runtime.getRuntime().maxMemory());
    assertThatThrownBy(ServeOptions.parse("--memory", "lots")::memoryBytes)
        .hasMessageContaining("--memory");
  }

  @Test
  void aMistypedFileRootIsNamed() {
    assertThatThrownBy(ServeOptions.parse("--file-root", "no-such-folder")::checkedFileRoots)
        .hasMessage("--file-root no-such-folder is not a folder");
  }
}
