package provenance

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"
)

// SidecarSuffix follows a file's name to name its sidecar in a folder of them.
const SidecarSuffix = ".dna.xml"

// VerifySidecars checks a file against the sidecar at a path, or a folder
// against a tree of sidecars of the same shape, which may be the folder itself.
// It is [Ledger.VerifySidecar] for each, and a file that has none is [New].
func (l *Ledger) VerifySidecars(ctx context.Context, sidecars, path string, options VerifyOptions) (*Verification, error) {
	checkOptions := SidecarOptions{Scheme: options.Scheme, Trust: options.Trust}
	switch many := l.isFolderOnDisk(sidecars); {
	case many != l.isFolderOnDisk(path):
		return nil, fmt.Errorf("%s and %s must be a file and its sidecar, or a folder and a folder of sidecars", path, sidecars)
	case many:
		return l.verifySidecarTree(ctx, sidecars, path, checkOptions, options.Progress)
	}
	var result *Verification
	err := l.openSidecar(sidecars, func(sidecar io.Reader) (err error) {
		result, err = l.VerifySidecar(ctx, sidecar, path, checkOptions)
		return err
	})
	return result, err
}

// openSidecar names the sidecar in an error of use.
func (l *Ledger) openSidecar(path string, use func(io.Reader) error) error {
	sidecar, err := l.config.Files.OpenFile(path, os.O_RDONLY, 0)
	if err != nil {
		return err
	}
	defer sidecar.Close()
	if err := use(sidecar); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func (l *Ledger) verifySidecarTree(ctx context.Context, sidecars, path string, options SidecarOptions, progress func(Progress)) (*Verification, error) {
	pairs, result, err := l.pairSidecars(ctx, sidecars, path)
	if err != nil {
		return nil, err
	}
	c, err := l.newSidecarChecker(options)
	if err != nil {
		return nil, err
	}
	var taking sync.Mutex
	examine := func(ctx context.Context, files *reader, e *entry) reading {
		return reading{err: l.openSidecar(pairs.sidecars[e.path], func(sidecar io.Reader) error {
			verdict, err := c.check(ctx, files, sidecar, e.path)
			if err == nil {
				taking.Lock()
				defer taking.Unlock()
				result.takeVerdict(verdict)
			}
			return err
		})}
	}
	if err := l.readAll(ctx, pairs.files, progress, examine, firstError); err != nil {
		return nil, err
	}
	sortProblems(result.Problems)
	return result, nil
}

func firstError(readings []reading) error {
	for _, found := range readings {
		if found.err != nil {
			return found.err
		}
	}
	return nil
}

// sidecarPairs are the files that sidecars stand for, which need not exist.
type sidecarPairs struct {
	files    []entry
	sidecars map[string]string // by the file's path
}

// pairSidecars also returns what it could tell from the names alone.
func (l *Ledger) pairSidecars(ctx context.Context, sidecars, path string) (sidecarPairs, *Verification, error) {
	// With no history, a survey lists what is on disk and is not ignored.
	held, err := l.survey(ctx, newHistory(), []string{sidecars})
	if err != nil {
		return sidecarPairs{}, nil, err
	}
	data, err := l.survey(ctx, newHistory(), []string{path})
	if err != nil {
		return sidecarPairs{}, nil, err
	}
	pairs, unpaired := pairSurveys(held, data)
	if len(pairs.files) == 0 {
		return pairs, nil, fmt.Errorf("%s holds no sidecar, whose name would end in %s", sidecars, SidecarSuffix)
	}
	result := &Verification{Ignored: data.ignored, Skipped: data.skipped, Problems: slices.Concat(held.problems, data.problems)}
	for file := range unpaired {
		result.Problems = append(result.Problems, Problem{Path: file, Kind: New, Detail: "it has no sidecar"})
	}
	return pairs, result, nil
}

func (l *Ledger) isFolderOnDisk(path string) bool {
	info, err := l.config.Files.Lstat(path + string(filepath.Separator)) // which follows a link
	return err == nil && info.IsDir()
}

// pairSurveys finds each sidecar's file, in whichever Unicode normal form it is named.
func pairSurveys(held, data *survey) (pairs sidecarPairs, unpaired map[string]bool) {
	pairs.sidecars = map[string]string{}
	unpaired, spelling := map[string]bool{}, map[string]string{}
	for _, e := range data.files {
		unpaired[e.path], spelling[norm.NFC.String(e.path)] = true, e.path
	}
	for _, e := range held.files {
		if name, isSidecar := strings.CutSuffix(e.node.nameIn(e.home), SidecarSuffix); isSidecar {
			file := filepath.Join(data.given[0].path, name)
			pairs.files, pairs.sidecars[file] = append(pairs.files, entry{path: file}), e.path
		}
	}
	for i := range pairs.files {
		file := &pairs.files[i].path
		// A name that a sidecar spells exactly is never taken for its other form.
		if twin := spelling[norm.NFC.String(*file)]; !unpaired[*file] && unpaired[twin] && pairs.sidecars[twin] == "" {
			pairs.sidecars[twin], *file = pairs.sidecars[*file], twin
		}
		delete(unpaired, *file)
		delete(unpaired, pairs.sidecars[*file])
	}
	return pairs, unpaired
}
