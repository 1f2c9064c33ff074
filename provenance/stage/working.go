package stage

import (
	"crypto/md5"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"

	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/provenance/paper"
)

// Working draws how a version's DNA is computed under its scheme, with the real values. For the
// paper's scheme these are its figures 6 and 7: the way to the DNA, and back to the parent's.
func Working(v provenance.Numbered, palette scene.Palette) scene.Scene {
	if v.Paper != nil {
		return stack(palette, paperFigure6(v), paperFigure7(v))
	}
	return stack(palette, signedFigure(v))
}

// PaperWorking is [Working] for a signed version, as if its chain had the paper's scheme.
// Without the texts of all its ancestors, it draws the version's own.
func (t Texts) PaperWorking(v provenance.Numbered, palette scene.Palette) scene.Scene {
	twin, known := t.UnderPaper(v.Version)
	if !known || v.Paper != nil {
		return Working(v, palette)
	}
	v.Version = twin
	supposed := paperFigure6(v)
	supposed.title += ", if its chain had that scheme"
	return stack(palette, supposed, paperFigure7(v))
}

func stack(palette scene.Palette, figures ...figure) scene.Scene {
	size := scene.Pt(figureWidth, margin/2)
	for _, f := range figures {
		size.Y += f.height()
	}
	return Look{Palette: palette}.scene(size, func(p painter) {
		top := 0.0
		for _, f := range figures {
			f.draw(p, top)
			top += f.height()
		}
	})
}

func hashBox(column, row int, label string, hash []byte) *box {
	return &box{column: column, row: row, label: label, lines: []string{hex.EncodeToString(hash)}, hash: hash}
}

func textBox(column, row int, label string, lines ...string) *box {
	return &box{column: column, row: row, label: label, lines: lines}
}

// parentBoxes returns a column of the DNA of some parents. A crowd of them is only counted.
func parentBoxes(column, row int, parents []*provenance.Version) (boxes []*box) {
	const most = 3
	for i, parent := range parents {
		if i == most && len(parents) > most+1 {
			return append(boxes, textBox(column, row+i, "Other parents", fmt.Sprint(len(parents)-most, " more")))
		}
		cversion, _ := parent.Numbers()
		label := "Parent " + Tail(cversion, chipDigits) + ", " + nameOf(parent)
		boxes = append(boxes, hashBox(column, row+i, label, dnaOf(parent)))
	}
	return boxes
}

func parentsPaperDNA(v *provenance.Version) (parents [][md5.Size]byte) {
	for _, parent := range v.Parents {
		parents = append(parents, parent.Paper.DNA)
	}
	return parents
}

func signedFigure(v provenance.Numbered) figure {
	metadata, sum := sha256.Sum256(v.MetadataText()), sha256.Sum256(v.Record())
	inputs := append([]*box{
		hashBox(0, 0, "SHA-256 of the content", v.Hash[:]),
		hashBox(0, 1, "SHA-256 of the metadata", metadata[:]),
	}, parentBoxes(0, 2, v.Parents)...)

	const mostLines = 20
	lines := strings.Split(strings.TrimSpace(string(v.Record())), "\n")
	if len(lines) > mostLines {
		lines = append(lines[:mostLines-1], "…")
	}
	record, dna := textBox(1, 0, "The record", lines...), hashBox(2, 0, "DNA", sum[:])
	dna.result = true
	head := textBox(2, 2, "Its seal: a signature by the key", v.Signer.String())
	return figure{
		title: "Signed DNA of version " + Tail(v.CVersion, cardDigits),
		boxes: append([]*box{record, dna, head}, inputs...),
		operations: []operation{
			{"write", inputs, record}, {"SHA-256", []*box{record}, dna}, {"sign", []*box{record}, head},
		},
		note: "The record joins a log, whose head is signed with Ed25519. " +
			"Anyone can compute the DNA, and only the signer can vouch for it.",
	}
}

func paperFigure6(v provenance.Numbered) figure {
	const digits = 14
	parents := parentsPaperDNA(v.Version)
	key, mixed := paper.Key(v.CVersion, v.MVersion), paper.XOR(v.Paper.MD5, parents...)
	result := paper.DNA(v.CVersion, v.MVersion, v.Paper.MD5, parents...)

	numbers := textBox(0, 0, "Content and metadata versions", Tail(v.CVersion, digits)+"  "+Tail(v.MVersion, digits))
	composite := textBox(1, 0, "Composite number", Tail(paper.Composite(v.CVersion, v.MVersion), 2*digits))
	keyBox, block := hashBox(2, 0, "Key", key[:]), hashBox(1, 1, "Block", mixed[:])
	dna := hashBox(2, 1, "DNA", result[:])
	dna.result = true
	inputs := append([]*box{hashBox(0, 1, "MD5 of the content", v.Paper.MD5[:])}, parentBoxes(0, 2, v.Parents)...)
	return figure{
		title: "The paper's figure 6: the DNA of version " + Tail(v.CVersion, cardDigits),
		boxes: append([]*box{numbers, composite, keyBox, block, dna}, inputs...),
		operations: []operation{
			{"XOR", []*box{numbers}, composite}, {"MD5", []*box{composite}, keyBox},
			{"XOR", inputs, block}, {"encrypt", []*box{block, keyBox}, dna},
		},
		note: "The cipher is AES-128. Nothing here is secret, so anyone can compute a DNA for any content.",
	}
}

func paperFigure7(v provenance.Numbered) figure {
	var parent [md5.Size]byte
	var others [][md5.Size]byte
	var otherBoxes []*box
	goal := "Zero, as it has no parent"
	if parents := parentsPaperDNA(v.Version); len(parents) > 0 {
		goal, parent, others, otherBoxes = "The parent's DNA", parents[0], parents[1:], parentBoxes(1, 2, v.Parents[1:])
	}
	key := paper.Key(v.CVersion, v.MVersion)
	back := paper.Back(v.CVersion, v.MVersion, v.Paper.MD5, v.Paper.DNA, others...)
	if back != parent {
		goal = "Not the parent's DNA"
	}
	mixed := paper.XOR(paper.XOR(back, v.Paper.MD5), others...)
	printed := paper.PrintedBack(v.CVersion, v.MVersion, v.Paper.MD5, v.Paper.DNA)

	dna, keyBox := hashBox(0, 0, "DNA", v.Paper.DNA[:]), hashBox(0, 1, "Key", key[:])
	block, found := hashBox(1, 0, "Block", mixed[:]), hashBox(2, 0, goal, back[:])
	found.result = true
	inputs := append([]*box{block, hashBox(1, 1, "MD5 of the content", v.Paper.MD5[:])}, otherBoxes...)
	return figure{
		title: "The paper's figure 7: the way back", boxes: append([]*box{dna, keyBox, found}, inputs...),
		operations: []operation{{"decrypt", []*box{dna, keyBox}, block}, {"XOR", inputs, found}},
		note: "As section 4.3 prints it, the formula encrypts again. " +
			fmt.Sprintf("That gives %x, which does not lead back.", printed),
	}
}
