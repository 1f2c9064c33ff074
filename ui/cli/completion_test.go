package cli_test

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/internal/testenv"
	"github.com/trustbench/trustbench/ui/cli"
)

func TestCompleteFollowsTheGrammar(t *testing.T) {
	for line, want := range map[string]string{
		"s":                                "serve scenario",
		"comp":                             "completion",
		"completion ":                      "bash fish zsh",
		"completion zsh ":                  "",
		"net e":                            "elect",
		"--json --workspace dna net e":     "elect",
		"net elect --trans":                "--transport",
		"net elect --js":                   "--json",
		"net elect --transport ":           "sim tcp",
		"net elect --transport=t":          "--transport=tcp",
		"net elect --transport = t":        "tcp",
		"net elect --transport =":          "sim tcp",
		"net elect --transport = tcp --js": "--json",
		"net elect ":                       "",
		"--workspace ":                     "",
	} {
		var out strings.Builder
		args := append([]string{"--workspace", t.TempDir(), "complete", "--"}, strings.Split(line, " ")...)
		code := cli.Terminal{Out: &out, Err: &out}.Main(args)
		if got := strings.Fields(out.String()); code != 0 || !slices.Equal(sorted(got), sorted(strings.Fields(want))) {
			t.Errorf("%q offers %q with exit code %d, want %q", line, got, code, want)
		}
	}
}

func sorted(words []string) []string { return slices.Sorted(slices.Values(words)) }

// TestMain puts trustbench on the PATH that the shells inherit.
func TestSlowShellsRunTheirScripts(t *testing.T) {
	for shell, script := range map[string]string{
		"bash": `eval "$(trustbench completion bash)"; COMP_WORDS=(trustbench net el); COMP_CWORD=2; _trustbench; echo "${COMPREPLY[@]}"`,
		"fish": `trustbench completion fish | source; complete -C 'trustbench net el'`,
		"zsh":  `compdef() { :; }; compadd() { print ${(P)2}; }; eval "$(trustbench completion zsh)"; words=(trustbench net el); CURRENT=3; _trustbench`,
	} {
		t.Run(shell, func(t *testing.T) {
			home := t.TempDir()
			run := exec.CommandContext(t.Context(), testenv.Tool(t, shell), "-c", script)
			run.Env = append(run.Environ(), "HOME="+home, "TRUSTBENCH_WORKSPACE="+filepath.Join(home, "workspace"))
			if out, err := run.CombinedOutput(); err != nil || string(out) != "elect\n" {
				t.Errorf("got %q, %v", out, err)
			}
		})
	}
}
