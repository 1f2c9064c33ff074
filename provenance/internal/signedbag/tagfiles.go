package signedbag

import (
	"crypto/sha256"
	"fmt"
	"io"
	"time"

	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/internal/input"
	"github.com/trustbench/trustbench/provenance/internal/record"
)

// WriteTagFiles writes all of a bag but its payload.
func (c *Contents) WriteTagFiles(bag *files.Staging, now time.Time) error {
	var manifest, tagManifest []byte
	var bytes, count int64
	for i, name := range c.PayloadNames() {
		if e := c.Entries[i]; e.Kind == record.File {
			manifest = fmt.Appendf(manifest, "%s  %s/%s\n", e.Hash, PayloadFolder, name)
			bytes, count = bytes+e.Size, count+1
		}
	}
	info := fmt.Appendf(nil, "%s: %s\nBagging-Date: %s\nPayload-Oxum: %d.%d\n",
		AgentLabel, Agent, now.Format(time.DateOnly), bytes, count)
	for _, tag := range []struct {
		name  string
		write func(io.Writer) error
	}{
		{DeclarationFile, text([]byte("BagIt-Version: 1.0\nTag-File-Character-Encoding: UTF-8\n"))},
		{InfoFile, text(info)},
		{TagFile, c.writeTo},
		{"manifest-sha256.txt", text(manifest)},
		{"tagmanifest-sha256.txt", func(w io.Writer) error { return text(tagManifest)(w) }},
	} {
		sum, err := writeTagFile(bag, tag.name, tag.write)
		if err != nil {
			return err
		}
		tagManifest = fmt.Appendf(tagManifest, "%x  %s\n", sum, tag.name)
	}
	return nil
}

func text(content []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	}
}

func writeTagFile(bag *files.Staging, name string, write func(io.Writer) error) (sum []byte, err error) {
	file, err := bag.Create(name, 0o666)
	if err != nil {
		return nil, err
	}
	hash := sha256.New()
	if err := write(io.MultiWriter(&bounded{}, file, hash)); err != nil {
		file.Discard()
		return nil, err
	}
	return hash.Sum(nil), file.Finish(time.Time{})
}

// bounded keeps a bag from being written that could not be read.
type bounded struct{ written int }

func (b *bounded) Write(p []byte) (int, error) {
	if b.written += len(p); b.written > maxTagFile {
		return 0, &input.TooLargeError{What: "a bag's signatures", Limit: maxTagFile}
	}
	return len(p), nil
}
