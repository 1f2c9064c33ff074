package record

import (
	"crypto/md5"
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"github.com/trustbench/trustbench/provenance/paper"
)

// A Working is one step in the computation of a DNA, with its real value.
type Working struct {
	Name  string `json:"name"`
	How   string `json:"how"`
	Value string `json:"value"` // the two signed texts have several lines
}

// Workings computes the version's DNA afresh under its scheme, and returns the steps.
func (v *Version) Workings() []Working {
	cversion, mversion := v.Numbers()
	steps := []Working{
		{"CVersion", "a digit for each step of the content; the last is " + v.ContentDigit.String(), cversion},
		{"MVersion", "a digit for each step of the metadata; the last is " + v.MetadataDigit.String(), mversion},
	}
	for i, parent := range v.Parents {
		steps = append(steps, Working{fmt.Sprintf("Parent %d", i+1), "the DNA of " + parent.Name, parent.DNA()})
	}
	if v.Paper != nil {
		return append(steps, v.paperWorkings(cversion, mversion)...)
	}
	return append(steps,
		Working{"Content hash", fmt.Sprintf("SHA-256 of the %d bytes of content", v.Size), v.Hash.String()},
		Working{"Metadata", "the path and each field that is present", string(v.MetadataText())},
		Working{"Metadata hash", "SHA-256(metadata)", Hash(sha256.Sum256(v.MetadataText())).String()},
		Working{"Record", "the step, both hashes, the parents' DNA, time and signer", string(v.Record())},
		Working{"DNA", "SHA-256(record)", Hash(sha256.Sum256(v.Record())).String()},
		Working{"Signer", "the Ed25519 key that signed the head of the log that holds the record", v.Signer.String()},
	)
}

func (v *Version) paperWorkings(cversion, mversion string) []Working {
	step := func(name, how string, block [md5.Size]byte) Working {
		return Working{name, how, hex.EncodeToString(block[:])}
	}
	var others [][md5.Size]byte
	parents := v.parentsPaperDNA()
	back, goal := "decrypt(key, DNA) XOR MD5", "zero, as there is no parent"
	if len(parents) > 0 {
		others, goal = parents[1:], "the DNA of parent 1"
	}
	if len(others) > 0 {
		back += " XOR the other parents"
	}
	sum, dna := v.Paper.MD5, v.PaperDNA()
	return []Working{
		{"Composite", "CVersion XOR MVersion, digit by digit", paper.Composite(cversion, mversion)},
		step("Key", "MD5(composite), which anyone can compute", paper.Key(cversion, mversion)),
		step("MD5", fmt.Sprintf("MD5 of the %d bytes of content", v.Size), sum),
		step("XOR", "MD5 XOR each parent's DNA", paper.XOR(sum, parents...)),
		step("DNA", "AES-128(key, XOR)", dna),
		step("Going back", back+" gives "+goal, paper.Back(cversion, mversion, sum, dna, others...)),
		step("As printed", "section 4.3 has encrypt(key, MD5 XOR DNA), which does not lead back",
			paper.PrintedBack(cversion, mversion, sum, dna)),
	}
}
