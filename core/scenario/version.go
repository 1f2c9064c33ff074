package scenario

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/trustbench/trustbench/internal/files"
)

// A hand-in names the version of its lesson by two sums. The fingerprint says whether its answers fit
// the steps at all, and the data's sum whether they were given about the same files.

const sumBytes = 16

// Fingerprint names the order of the steps, and their questions, choices and commands. It is the
// same for a students' copy, and stays when the teacher corrects an answer, an expect or other text.
func (s *Scenario) Fingerprint() string {
	sum := sha256.New()
	for _, step := range s.Steps {
		fmt.Fprintf(sum, "%q %q %q %t\n", step.Ask, step.Choices, step.Run, step.Task)
	}
	return hex.EncodeToString(sum.Sum(nil)[:sumBytes])
}

// sumData names the files that the scenario starts with and that its steps write, by path and content.
// It is empty if there are none. A file counts the same among the inputs as in the scenario's text.
func (s *Scenario) sumData(ctx context.Context, sys files.System) (string, error) {
	sums := map[string][]byte{} // by when the file appears, and where
	for _, in := range s.Inputs {
		err := s.walkInput(sys, in, func(name string, entry fs.DirEntry) (err error) {
			if entry.Type().IsRegular() { // any other file is refused when the scenario starts
				sums["start "+name], err = digest(ctx, sys, s.beside(name))
			}
			return err
		})
		if err != nil {
			return "", err
		}
	}
	add := func(when string, contents Contents) {
		for name, text := range contents {
			sum := sha256.Sum256([]byte(text))
			sums[when+" "+slashed(name)] = sum[:]
		}
	}
	add("start", s.Files)
	for i, step := range s.Steps {
		add(fmt.Sprint("write ", i), step.Write)
		add(fmt.Sprint("rot ", i), step.Rot)
	}
	if len(sums) == 0 {
		return "", nil
	}
	all := sha256.New()
	for _, key := range slices.Sorted(maps.Keys(sums)) {
		fmt.Fprintf(all, "%q %x\n", key, sums[key])
	}
	return hex.EncodeToString(all.Sum(nil)[:sumBytes]), nil
}
