package netcmd

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/assets"
	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/format"
)

// SamplePrefix begins a FILE that names a built-in topology.
const SamplePrefix = "sample:"

// Source is the part of a command that says which network to work on, and how
// to score its nodes. Each such command embeds it.
type Source struct {
	File     string           `arg:"" path:"in" help:"A topology (GraphML, GML, GEXF, DOT, Pajek, JSON, an edge list or a table of positions), or a built-in one such as sample:rooms."`
	Radius   topology.Length  `placeholder:"R" help:"Also link every two nodes that are at most this far apart: 300m or 5km with longitude and latitude, or a bare number in the units of the positions."`
	Ratings  string           `placeholder:"CSV" path:"in" help:"A table that gives nodes a label, trust and resources, by id."`
	ExactIDs bool             `name:"exact-ids" help:"In an edge list, take ids that differ only in spelling, such as Hall and hall, for different nodes."`
	Weights  election.Weights `default:"0.4,0.2,0.39,0.01" help:"What trust, resources, centrality and clustering count for in a score: four numbers, or some by name, as in trust=0.6."`
}

// name names the network within a sentence.
func (s Source) name() string {
	if sample, ok := strings.CutPrefix(s.File, SamplePrefix); ok {
		return "the sample “" + sample + "”"
	}
	return filepath.Base(s.File)
}

// Load reads the network, joins its ratings and links it by radius.
func (s Source) Load(ctx context.Context, env *action.Env) (g *topology.Graph, err error) {
	if name, ok := strings.CutPrefix(s.File, SamplePrefix); ok {
		g, err = assets.Sample(name)
	} else {
		g, err = readGraphFile(ctx, env, s.File, func(r io.Reader) (*topology.Graph, error) {
			return format.Options{Positions: s.Radius.Value != 0, ExactIDs: s.ExactIDs}.Read(s.File, r)
		})
	}
	if _, alike := errors.AsType[*format.SpellingError](err); alike {
		return nil, view.Remedy{Goal: "take them for two nodes", Flag: "give --exact-ids"}.For(err)
	}
	if err == nil && s.Ratings != "" {
		g, err = readGraphFile(ctx, env, s.Ratings, func(r io.Reader) (*topology.Graph, error) {
			return format.JoinRatings(g, s.Ratings, r)
		})
	}
	if err != nil || s.Radius.Value == 0 {
		return g, err
	}
	if g, err = g.WithRadius(s.Radius); err != nil {
		return nil, fmt.Errorf("%s: %w", s.File, err)
	}
	return g, nil
}

func readGraphFile(
	ctx context.Context, env *action.Env, name string, read func(io.Reader) (*topology.Graph, error),
) (*topology.Graph, error) {
	file, err := env.Open(ctx, name, "Reading the network")
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if err := format.CheckSize(name, file.Size); err != nil {
		return nil, err
	}
	return read(file)
}

// withCleanup adds what was dropped or merged in reading g, a sentence each.
func withCleanup(v view.View, g *topology.Graph) view.View {
	notes := slices.Clone(v.Notes)
	note := func(sentence string, count int, noun string) {
		if count > 0 {
			notes = append(notes, fmt.Sprintf(sentence, view.Count(count, noun)))
		}
	}
	note("Dropped %s.", g.Cleanup().SelfLoops, "self-loop")
	note("Merged %s.", g.Cleanup().Duplicates, "duplicate link")
	note("Dropped the direction of %s.", g.Cleanup().Directed, "link")
	note("Left out %s that only held other nodes.", g.Cleanup().Groups, "group")
	note("Skipped %s of title or header.", g.Cleanup().Titles, "line")
	note("Skipped %s holding a comment or nothing.", g.Cleanup().IdleLines, "line")
	if row := g.Cleanup().PossibleHeader; row != "" {
		notes = append(notes, fmt.Sprintf("Read the first row, %q, as a link, though no other link has either id. If it is a header, name its first columns Source and Target.", row))
	}
	if alike := g.Cleanup().Spellings; alike[0] != "" {
		notes = append(notes, fmt.Sprintf("Read %+q and %+q as two nodes. If they are one, spell them alike.",
			alike[0], alike[1]))
	}
	if g.Links() == 0 && g.Len() > 1 && g.Node(0).Placed {
		notes = append(notes, "The nodes have positions and no links.")
		v.Remedies = append(v.Remedies, view.Remedy{
			Goal: "link those that are near each other", Flag: "give --radius", Control: "choose Radio mode under More",
		})
	}
	v.Notes = notes
	return v
}

// withReading is [withCleanup], and adds what else of the file is no part of g.
func withReading(v view.View, g *topology.Graph) view.View {
	v = withCleanup(v, g)
	if names := g.Cleanup().PassedOver.Names(); len(names) > 0 {
		v.Notes = append(v.Notes, fmt.Sprintf("Not kept from the file: %s.", strings.Join(names, ", ")))
	}
	return v
}
