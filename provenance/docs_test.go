package provenance_test

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/trustbench/trustbench/provenance"
)

func TestTheManualsRecordIsWhatIsSigned(t *testing.T) {
	page, err := os.ReadFile("../docs/files.md")
	if err != nil {
		t.Fatal(err)
	}
	id := func(text string) provenance.ID {
		raw, _ := hex.DecodeString(text)
		return provenance.ID(raw)
	}
	const content = "day,mm\nMon,4\n"
	v := &provenance.Version{
		Object: id("79097f5c26d05160bc73e03c44b7d29f"), TrackedFolder: id("44c94b558f481d18e7ee95365937a04e"),
		Kind: provenance.File, Event: provenance.Created, Size: int64(len(content)), Hash: sha256.Sum256([]byte(content)),
		Name: "rain.csv", Metadata: provenance.Metadata{Who: "Weather station"},
		Time: time.Date(2027, time.January, 2, 12, 14, 4, 0, time.UTC), Signer: id("0c3e78435e85accd1c7ac1fd93dc1f5d"),
	}
	for _, want := range []string{
		fmt.Sprintf("```\n%s```", v.Record()), fmt.Sprintf("```\n%s```", v.MetadataText()), fmt.Sprintf("`%x`", sha256.Sum256(v.Record())),
	} {
		if !strings.Contains(string(page), want) {
			t.Errorf("docs/files.md lacks\n%s", want)
		}
	}
}
