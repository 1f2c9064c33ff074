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
	File     string           `arg:"" path:"in" help:"A topology (GraphML, GML, GEXF, DOT, Pajek, node-link JSON, NetJSON, meshviewer.json, GeoJSON, an edge list, an adjacency matrix or a table of positions), or a built-in one such as sample:rooms."`
	Radius   topology.Length  `placeholder:"R" help:"Also link every two nodes that are at most this far apart: 300m or 5km with longitude and latitude, or a bare number in the units of the positions."`
	Ratings  string           `placeholder:"CSV" path:"in" help:"A table that gives nodes, by id, any of a label, trust, resources, a position and other attributes."`
	Columns  format.Columns   `placeholder:"source=A,target=B" help:"What the columns of a table hold, by name or by number from 1: source and target, or id with x and y or with lon and lat. Add header=yes or header=no to say what the first row is."`
	ExactIDs bool             `name:"exact-ids" help:"In an edge list, take ids that differ only in spelling, such as Hall and hall, for different nodes."`
	Weights  election.Weights `default:"0.4,0.2,0.39,0.01" help:"What trust, resources, centrality and clustering count for in a score: four numbers, or some by name, as in trust=0.6."`
}

// Network returns s, so that the source of any command that embeds one can be reached.
func (s *Source) Network() *Source { return s }

// name names the network within a sentence.
func (s Source) name() string {
	if sample, ok := strings.CutPrefix(s.File, SamplePrefix); ok {
		return "the sample “" + sample + "”"
	}
	return filepath.Base(s.File)
}

// Load reads the network, joins its ratings and links it by radius.
func (s Source) Load(ctx context.Context, env *action.Env) (g *topology.Graph, err error) {
	g, err = s.read(ctx, env)
	if err == nil && s.Ratings != "" {
		g, err = JoinRatings(ctx, env, g, s.Ratings)
	}
	if err != nil || s.Radius.Value == 0 {
		return g, err
	}
	linked, err := g.WithRadius(s.Radius)
	if errors.Is(err, topology.ErrTooManyLinks) && g.Surface().InDegrees(s.Radius) {
		err = inMetres("--radius").For(err)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.File, withCauseOfNoMetres(err, g))
	}
	return linked, nil
}

// JoinRatings is [format.JoinRatings] for the table in a file.
func JoinRatings(ctx context.Context, env *action.Env, g *topology.Graph, table string) (*topology.Graph, error) {
	return readGraphFile(ctx, env, table, func(r io.Reader) (*topology.Graph, error) {
		return format.JoinRatings(g, table, r)
	})
}

// read reads the network as its file has it.
func (s Source) read(ctx context.Context, env *action.Env) (*topology.Graph, error) {
	if name, ok := strings.CutPrefix(s.File, SamplePrefix); ok {
		if s.Columns != (format.Columns{}) {
			return nil, fmt.Errorf("%s: %w", s.File, format.ErrNoColumns)
		}
		return assets.Sample(name)
	}
	g, err := readGraphFile(ctx, env, s.File, func(r io.Reader) (*topology.Graph, error) {
		return s.options().Read(s.File, r)
	})
	return g, s.withReadingRemedy(err)
}

func (s Source) options() format.Options {
	return format.Options{Columns: s.Columns, Positions: s.Radius.Value != 0, ExactIDs: s.ExactIDs}
}

// withReadingRemedy adds the flag that answers a question that a table left open.
func (s Source) withReadingRemedy(err error) error {
	if _, alike := errors.AsType[*format.SpellingError](err); alike {
		return view.Remedy{Goal: "take them for two nodes", Flag: "give --exact-ids"}.For(err)
	}
	doubt, inDoubt := errors.AsType[*format.ColumnsError](err)
	if !inDoubt {
		return err
	}
	flag := "give --columns source=N,target=N, with the columns' numbers,"
	switch {
	case errors.Is(err, format.ErrUnnamedColumns):
		flag = "give --columns id=1,x=2,y=3 or --columns source=1,target=2"
	case s.Radius.Metres:
		flag = "give --columns id=A,lon=B,lat=C, by name or number,"
	case doubt.HasHeader && len(doubt.Rows[0]) == 2:
		flag = "give --columns source=1,target=2,header=yes, or header=no,"
	case doubt.HasHeader:
		flag = "give --columns source=A,target=B, by name or number,"
	}
	return view.Remedy{Goal: "say how to read it", Flag: flag}.For(err)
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
	if dangling := g.Cleanup().Dangling; len(dangling) > 0 {
		notes = append(notes, fmt.Sprintf("Dropped %s to nodes that the file does not list: %s.",
			view.Count(len(dangling), "link"), nameDangling(dangling)))
	}
	note("Left out %s that only held other nodes.", g.Cleanup().Groups, "group")
	note("Skipped %s of title or header.", g.Cleanup().Titles, "line")
	note("Skipped %s holding a comment or nothing.", g.Cleanup().IdleLines, "line")
	if row := g.Cleanup().PossibleHeader; row != "" {
		notes = append(notes,
			fmt.Sprintf("Read the first row, %q, as a link, though no other link has either id.", row))
		v.Remedies = append(v.Remedies, view.Remedy{Goal: "take it for a header", Flag: "add header=yes to --columns"})
	}
	if alike := g.Cleanup().Spellings; alike[0] != "" {
		notes = append(notes, fmt.Sprintf("Read %+q and %+q as two nodes. If they are one, spell them alike.",
			alike[0], alike[1]))
	}
	if g.Links() == 0 && g.Placed() > 1 && g.Radius().Value == 0 {
		notes = append(notes, "The nodes have positions and no links.")
		v.Remedies = append(v.Remedies, view.Remedy{
			Goal: "link those that are near each other", Flag: "give --radius", Control: "choose Radio mode under More",
		})
	}
	v.Notes = notes
	return withRadius(v, g)
}

// nameDangling names the first few links. The JSON of net info has all.
func nameDangling(links []topology.DanglingLink) string {
	const shown = 5
	var names []string
	for _, l := range links[:min(len(links), shown)] {
		names = append(names, fmt.Sprintf("%.60q to %.60q", l.Source, l.Target))
	}
	if len(links) > shown {
		names = append(names, fmt.Sprintf("and %s more", view.Int(len(links)-shown)))
	}
	return strings.Join(names, ", ")
}

// withReading is [withCleanup], and adds what else of the file is no part of g.
func withReading(v view.View, g *topology.Graph) view.View {
	v = withCleanup(v, g)
	if names := g.Cleanup().PassedOver.Names(); len(names) > 0 {
		v.Notes = append(v.Notes, fmt.Sprintf("Not kept from the file: %s.", strings.Join(names, ", ")))
	}
	return v
}
