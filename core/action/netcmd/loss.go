package netcmd

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/format"
)

// LossError refuses to replace the file that a network came from with less than it held.
type LossError struct {
	File string
	Lost []string // such as "groups"
}

func (e *LossError) Error() string {
	return fmt.Sprintf("%s: replacing it would lose its %s; choose another name", e.File, strings.Join(e.Lost, ", "))
}

// SameFile reports whether two names lead to one file that exists.
func SameFile(env *action.Env, a, b string) bool {
	first, errA := env.Files.Stat(a)
	second, errB := env.Files.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// CheckRewrite returns a [*LossError] if the file that g was read from holds
// anything that writing g over it would lose.
func CheckRewrite(name string, g *topology.Graph) error {
	lost := append(g.Cleanup().Lost(), g.Cleanup().Recast.Names()...)
	if !holdsEveryNetwork(name) {
		unfit, err := rehearse(name, format.Sample(g))
		if err != nil {
			return err
		}
		lost = append(lost, unfit...)
	}
	if len(lost) > 0 {
		return &LossError{File: name, Lost: lost}
	}
	return nil
}

func holdsEveryNetwork(name string) bool { return strings.EqualFold(filepath.Ext(name), ".graphml") }

// LeftOut names what a file that was just written from g does not hold as g has
// it. It finds out by reading back the file, or a sample of g in the same format.
func LeftOut(ctx context.Context, env *action.Env, name string, g *topology.Graph) (kinds []string, err error) {
	if holdsEveryNetwork(name) {
		return nil, nil
	}
	if sample := format.Sample(g); sample != g {
		kinds, err = rehearse(name, sample)
	} else {
		var back *topology.Graph
		back, err = readGraphFile(ctx, env, name, func(file io.Reader) (*topology.Graph, error) {
			return readBack(name, file)
		})
		if err == nil {
			kinds = format.LeftOut(g, back)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("the file was written, but cannot be read back: %w", err)
	}
	return kinds, nil
}

// rehearse names what a file called name would not hold of g, without writing one.
func rehearse(name string, g *topology.Graph) ([]string, error) {
	var text bytes.Buffer
	if err := format.Write(name, &text, g); err != nil {
		return nil, err
	}
	back, err := readBack(name, &text)
	if err != nil {
		return nil, err
	}
	return format.LeftOut(g, back), nil
}

// readBack reads a file whose ids are known to be meant as they are.
func readBack(name string, file io.Reader) (*topology.Graph, error) {
	return format.Options{ExactIDs: true}.Read(name, file)
}
