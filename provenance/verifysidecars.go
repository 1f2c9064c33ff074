package provenance

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// SidecarSuffix follows a file's name to name its sidecar in a folder of them.
const SidecarSuffix = ".dna.xml"

// VerifySidecars checks a file against the sidecar at a path, or a folder
// against a tree of sidecars of the same shape, which may be the folder itself.
// It is [Ledger.VerifySidecar] for each, and a file that has none is [New].
func (l *Ledger) VerifySidecars(ctx context.Context, sidecars, path string, options VerifyOptions) (*Verification, error) {
	pairs, total, err := l.pairSidecars(ctx, sidecars, path)
	if err != nil {
		return nil, err
	}
	for i, pair := range pairs {
		found, err := l.verifyPair(ctx, pair, SidecarOptions{Scheme: options.Scheme, Trust: options.Trust})
		if err != nil {
			return nil, err
		}
		total.Intact += found.Intact
		total.Consistent += found.Consistent
		total.Bytes += found.Bytes
		total.Problems = append(total.Problems, found.Problems...)
		if options.Progress != nil {
			options.Progress(Progress{Files: i + 1, TotalFiles: len(pairs), Bytes: total.Bytes})
		}
	}
	sortProblems(total.Problems)
	return total, nil
}

type sidecarPair struct{ sidecar, file string }

func (l *Ledger) verifyPair(ctx context.Context, pair sidecarPair, options SidecarOptions) (*Verification, error) {
	sidecar, err := l.config.Files.OpenFile(pair.sidecar, os.O_RDONLY, 0)
	if err != nil {
		return nil, err
	}
	defer sidecar.Close()
	found, err := l.VerifySidecar(ctx, sidecar, pair.file, options)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", pair.sidecar, err)
	}
	return found, nil
}

// pairSidecars also returns what it could tell from the names alone.
func (l *Ledger) pairSidecars(ctx context.Context, sidecars, path string) ([]sidecarPair, *Verification, error) {
	switch many := l.isFolderOnDisk(sidecars); {
	case !many && !l.isFolderOnDisk(path):
		return []sidecarPair{{sidecars, path}}, &Verification{}, nil
	case !many || !l.isFolderOnDisk(path):
		return nil, nil, fmt.Errorf("%s and %s must be a file and its sidecar, or a folder and a folder of sidecars", path, sidecars)
	}
	// With no history, a survey lists what is on disk and is not ignored.
	held, err := l.survey(ctx, newHistory(), []string{sidecars})
	if err != nil {
		return nil, nil, err
	}
	data, err := l.survey(ctx, newHistory(), []string{path})
	if err != nil {
		return nil, nil, err
	}
	pairs, unpaired := pairSurveys(held, data)
	if len(pairs) == 0 {
		return nil, nil, fmt.Errorf("%s holds no sidecar, whose name would end in %s", sidecars, SidecarSuffix)
	}
	result := &Verification{Ignored: data.ignored, Skipped: data.skipped, Problems: append(held.problems, data.problems...)}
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
func pairSurveys(held, data *survey) (pairs []sidecarPair, unpaired map[string]bool) {
	unpaired, spelling := map[string]bool{}, map[string]string{}
	for _, e := range data.files {
		unpaired[e.path], spelling[norm.NFC.String(e.path)] = true, e.path
	}
	for _, e := range held.files {
		name, isSidecar := strings.CutSuffix(e.node.nameIn(e.home), SidecarSuffix)
		if !isSidecar {
			continue
		}
		file := filepath.Join(data.given[0].path, name)
		if twin := spelling[norm.NFC.String(file)]; !unpaired[file] && unpaired[twin] {
			file = twin
		}
		pairs = append(pairs, sidecarPair{e.path, file})
		delete(unpaired, file)
		delete(unpaired, e.path)
	}
	return pairs, unpaired
}
