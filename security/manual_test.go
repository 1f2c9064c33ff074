package security

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestTheManualShowsOnlyCodeThatIsCompiledOrRun(t *testing.T) {
	words := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	manual := string(must(os.ReadFile("../docs/guard.md")))
	for language, source := range map[string]string{
		"go": "example_test.go", "js": "../internal/interop/node/client.js",
	} {
		snippets := regexp.MustCompile("(?s)```"+language+`\s(.*?)`+"```").FindAllStringSubmatch(manual, -1)
		if len(snippets) == 0 {
			t.Errorf("the manual shows no %s", language)
		}
		for _, snippet := range snippets {
			if !strings.Contains(words(string(must(os.ReadFile(source)))), words(snippet[1])) {
				t.Errorf("%s does not hold\n%s", source, snippet[1])
			}
		}
	}
}
