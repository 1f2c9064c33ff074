package provenance

import (
	"bytes"
	"crypto/sha256"
	"testing"
	"time"

	"github.com/trustbench/trustbench/provenance/change"
	"github.com/trustbench/trustbench/provenance/internal/record"
)

// The sums in these texts are from sha256sum.
const (
	goldenMetadata = "path caf%C3%A9/100%25.txt\ncopyright CC0\nwhy line%0Abreak\n"
	goldenRecord   = `trustbench version 1
object 01000000000000000000000000000000
folder 02000000000000000000000000000000
kind file
event derive
step 52
judged whole
size 6
content b6a98d9ce9a2d9149288fa3df42d377c3e42737afdcdaf714e33c0a100b51060
metadata a5b783aa5a7fe7e3d9f144753bd56af68e0d78ffcbd9a6c00d2f6a8f5b199615
parent 0400000000000000000000000000000000000000000000000000000000000000
time 2020-02-03T04:05:06Z
signer 03000000000000000000000000000000
`
	goldenDNA = "c2a646b01c3cf6ddb2eba5af3db9e646c20db0c56ad3cea1cdb310e6a8615d47"
)

func TestRecordTextIsStable(t *testing.T) {
	v := &Version{
		Object: ID{1}, TrackedFolder: ID{2}, Signer: ID{3}, Parents: []*Version{{Sum: Hash{4}}},
		Kind: File, Event: Derived, ContentDigit: change.Replace, MetadataDigit: change.Unchanged, JudgedWhole: true,
		Size: 6, Hash: sha256.Sum256([]byte("alpha\n")), Time: time.Date(2020, 2, 3, 4, 5, 6, 0, time.UTC),
		Name: "caf\u00e9/100%.txt", Metadata: Metadata{Copyright: "CC0", Why: "line\nbreak"},
	}
	if string(v.Record()) != goldenRecord || string(v.MetadataText()) != goldenMetadata {
		t.Errorf("%s\n%s", v.Record(), v.MetadataText())
	}
	parsed, err := record.ParseVersion([]byte(goldenRecord), []byte(goldenMetadata), map[Hash]*Version{{4}: v.Parents[0]})
	if err != nil || parsed.DNA() != goldenDNA || parsed.Name != v.Name || parsed.Metadata != v.Metadata {
		t.Errorf("%+v, error %v", parsed, err)
	}
}

func FuzzOnlyCanonicalRecordsParse(f *testing.F) {
	f.Add([]byte(goldenRecord), []byte(goldenMetadata))
	known := map[Hash]*Version{{4}: {Sum: Hash{4}}}
	f.Fuzz(func(t *testing.T, text, metadata []byte) {
		v, err := record.ParseVersion(text, metadata, known)
		if err == nil && (!bytes.Equal(v.Record(), text) || v.ContentDigit > 9 || v.MetadataDigit > 9 || v.Size < 0) {
			t.Errorf("accepted %q as %+v", text, v)
		}
	})
}

func TestALongChainSharesItsNumbers(t *testing.T) {
	v := &Version{}
	for range 10_000 {
		v = &Version{Parents: []*Version{v}, ContentDigit: change.Insert, MetadataDigit: change.Unchanged}
	}
	var chain Chain
	if allocations := testing.AllocsPerRun(1, func() { chain = v.Chain() }); allocations > 500 {
		t.Errorf("%v allocations", allocations)
	}
	if len(chain.Latest().CVersion) != 10_001 || chain.Versions[2].CVersion != "011" || chain.Versions[2].MVersion != "022" {
		t.Errorf("%+v", chain.Versions[2])
	}
}
