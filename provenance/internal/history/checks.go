package history

import (
	"slices"
	"strconv"
	"strings"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/trustbench/trustbench/provenance/internal/canon"
	"github.com/trustbench/trustbench/provenance/internal/index"
	"github.com/trustbench/trustbench/provenance/internal/problem"
	"github.com/trustbench/trustbench/provenance/internal/record"
)

const checkTag = "trustbench check 1\n"

// A Check is what one pass or repair found in one tracked folder, or in one copy. Its names
// start at the tracked folder, in a copy too, so they stay true when that is attached elsewhere.
type Check struct {
	Repair   bool
	Folder   record.ID
	Replica  *Replica // nil for the tracked folder itself
	Time     time.Time
	Names    []string // what was checked, with all beneath it
	Intact   int
	Recent   int // not read, since they were found intact a short time before
	Bytes    int64
	Problems []Finding // those that were left
	Repaired []Repaired

	// The log, and not the leaf, gives these.
	Position int64
	Signer   record.ID
}

// A Finding is a problem as it is signed.
type Finding struct {
	Kind problem.Kind
	Name string
}

// Repaired is a problem that was mended, and the path that gave the content.
type Repaired struct {
	Finding
	From string
}

// leaf returns the canonical text:
//
//	trustbench check 1
//	event verify         or repair
//	folder ID
//	copy 57              the number of a [Replica], if it was one
//	time 2027-01-02T15:04:05Z
//	name .               any number of these
//	intact 5
//	recent 0
//	bytes 1024
//	problem corrupt a/b  any number of these
//	repaired missing c   and of these, each with the next line
//	from /usb/c
func (c *Check) leaf() canon.Text {
	event := "verify"
	if c.Repair {
		event = "repair"
	}
	t := canon.Text(checkTag).Line("event", event).HexLine("folder", c.Folder[:])
	if c.Replica != nil {
		t = t.Line("copy", strconv.FormatInt(c.Replica.Number, 10))
	}
	t = t.Line("time", c.Time.UTC().Format(time.RFC3339))
	for _, name := range c.Names {
		t = t.EscapedLine("name", name)
	}
	t = t.Line("intact", strconv.Itoa(c.Intact)).Line("recent", strconv.Itoa(c.Recent)).
		Line("bytes", strconv.FormatInt(c.Bytes, 10))
	for _, f := range c.Problems {
		t = t.EscapedLine("problem", string(f.Kind)+" "+f.Name)
	}
	for _, r := range c.Repaired {
		t = t.EscapedLine("repaired", string(r.Kind)+" "+r.Name).EscapedLine("from", r.From)
	}
	return t
}

func (h *History) parseCheck(text string, position int64) (*Check, error) {
	r := canon.Reader{Rest: strings.TrimPrefix(text, checkTag)}
	finding := func(line string) Finding {
		kind, name, _ := strings.Cut(r.EscapedLine(line), " ")
		return Finding{problem.Kind(kind), name}
	}
	c := &Check{Repair: r.Line("event") == "repair", Position: position, Signer: h.log.Signer(position)}
	r.HexLine("folder", c.Folder[:])
	number, _ := strconv.ParseInt(r.Line("copy"), 10, 64)
	if i := slices.IndexFunc(h.replicas, func(r *Replica) bool { return r.Number == number }); i >= 0 {
		c.Replica = h.replicas[i]
	}
	c.Time, _ = time.Parse(time.RFC3339, r.Line("time"))
	for r.Has("name") {
		c.Names = append(c.Names, r.EscapedLine("name"))
	}
	c.Intact, _ = strconv.Atoi(r.Line("intact"))
	c.Recent, _ = strconv.Atoi(r.Line("recent"))
	c.Bytes, _ = strconv.ParseInt(r.Line("bytes"), 10, 64)
	for r.Has("problem") {
		c.Problems = append(c.Problems, finding("problem"))
	}
	for r.Has("repaired") {
		c.Repaired = append(c.Repaired, Repaired{finding("repaired"), r.EscapedLine("from")})
	}
	if string(c.leaf()) != text || h.folders[c.Folder] == nil {
		return nil, record.ErrMalformed
	}
	return c, nil
}

// addCheck keeps nothing, since checks are many and [History.EachCheck] reads those that are wanted.
func (h *History) addCheck(text string, position int64) (index.Row, error) {
	c, err := h.parseCheck(text, position)
	if err != nil {
		return index.Row{}, err
	}
	return index.Row{Class: index.Check, Place: index.Place{Folder: c.Folder}}, nil
}

// EachCheck visits the checks of the tracked folders that hold one of the nodes or lie
// beneath one, and those of their copies, newest first, until visit returns false.
func (h *History) EachCheck(nodes []*Node, visit func(*Check) bool) error {
	concerned := map[record.ID]bool{}
	for id, folder := range h.folders {
		concerned[id] = slices.ContainsFunc(nodes, func(n *Node) bool { return n.Within(folder) || folder.Within(n) })
	}
	return h.View(func(tx *bolt.Tx) error {
		leaves := h.log.Reader(tx)
		for position := h.index.Len() - 1; position >= 0; position-- {
			if h.index.Class(position) != index.Check || !concerned[h.index.Row(position).Place.Folder] {
				continue
			}
			var c *Check
			leaf, err := leaves.Leaf(position)
			if err == nil {
				c, err = h.parseCheck(string(leaf.Text), position)
			}
			if err != nil || !visit(c) {
				return h.blame(err, leaf, position)
			}
		}
		return nil
	})
}

// CanSign reports whether the key that has signed the log is at hand. It makes none.
func (h *History) CanSign() bool {
	return h.log.Size() > 0 && h.store.Keys.Continues(h.log.Receipt().Key)
}

// AddCheck signs a check, and fills in its position and signer.
func (b *Batch) AddCheck(c *Check) error {
	if err := b.Append(c.leaf()); err != nil {
		return err
	}
	c.Position = b.history.log.Size() - 1
	c.Signer = b.history.log.Signer(c.Position)
	return nil
}

// ChangedSince reports whether a version has come to n, or left it, after a position in the log.
func (n *Node) ChangedSince(position int64) bool {
	return len(n.placements) > 0 && n.placements[len(n.placements)-1].since > position
}
