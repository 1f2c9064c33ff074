package provenance

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"path/filepath"
	"strings"

	"github.com/trustbench/trustbench/provenance/internal/scan"
)

// A census sums up what can be seen of a folder without opening a file, in any order.
type census struct {
	sum              [4]uint64
	ignored, skipped int
}

// add takes a path and the attributes that any write to it would change.
func (c *census) add(path string, kind Kind, attributes ...int64) {
	text := append(append(append(make([]byte, 0, 256), kind...), 0), path...)
	for _, a := range attributes {
		text = binary.BigEndian.AppendUint64(text, uint64(a))
	}
	hash := sha256.Sum256(text)
	for i := range c.sum {
		c.sum[i] += binary.LittleEndian.Uint64(hash[8*i:])
	}
}

func (c *census) merge(other census) {
	for i := range c.sum {
		c.sum[i] += other.sum[i]
	}
	c.ignored, c.skipped = c.ignored+other.ignored, c.skipped+other.skipped
}

func (c *census) addFile(path string, size, modified int64, inode scan.Inode) {
	c.add(path, File, size, modified, int64(inode.Number), inode.Changed)
}

func (c *census) addLink(path string, target Hash) { c.add(path+"\x00"+target.String(), Link) }

// An uncounted folder has yet to be listed. Its rules are those of the folder above it.
type uncounted struct {
	path  string
	rules scan.Rules
}

// A count is the census of one folder, without the folders in it.
type count struct {
	census
	folders []uncounted
	err     error
}

// takeCensus lists the folders of each depth on all cores.
func (l *Ledger) takeCensus(ctx context.Context, folder string) (total census, err error) {
	for level := []uncounted{{path: folder}}; len(level) > 0 && err == nil; {
		var next []uncounted
		err = scan.Pool[count]{
			Files: l.config.Files,
			Examine: func(ctx context.Context, r *scan.Reader, i int) (c count) {
				c.err = l.countFolder(ctx, r, level[i], &c)
				return c
			},
			Take: func(counts []count) (err error) {
				for _, c := range counts {
					total.merge(c.census)
					next, err = append(next, c.folders...), cmp.Or(err, c.err)
				}
				return err
			},
		}.Run(ctx, len(level))
		level = next
	}
	return total, err
}

func (l *Ledger) countFolder(ctx context.Context, r *scan.Reader, folder uncounted, c *count) error {
	listing, err := scan.ReadDir(l.config.Files, folder.path)
	if err != nil {
		return err
	}
	rules, err := folder.rules.With(l.config.Files, folder.path, folder.path)
	if err != nil {
		return err
	}
	c.add(folder.path, Folder)
	prefix := strings.TrimSuffix(filepath.Join(folder.path, "name"), "name") // joining each would clean it anew
	for _, listed := range listing {
		switch path, kind := prefix+listed.Name(), scan.KindOf(listed.Type()); {
		case rules.Ignore(path, kind == Folder) || path == l.config.Workspace:
			c.ignored++
		case kind == Folder:
			c.folders = append(c.folders, uncounted{path, rules})
		case kind == Link:
			target, err := r.Read(ctx, path, Link, scan.Want{})
			if err != nil {
				return err
			}
			c.addLink(path, target.Hash)
		case kind == File:
			info, err := r.Lstat(path)
			if err != nil {
				return err
			}
			c.addFile(path, info.Size(), info.ModTime().UnixNano(), scan.InodeOf(info))
		default:
			c.skipped++
		}
	}
	return nil
}
