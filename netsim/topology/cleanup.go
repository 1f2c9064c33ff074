package topology

// Cleanup counts what it took to make a simple, undirected graph of a file.
type Cleanup struct {
	SelfLoops  int // links from a node to itself, dropped
	Duplicates int // further links between the same two nodes, merged
	Directed   int // links whose direction was dropped
	Groups     int // nodes that only held other nodes, dropped
	Titles     int // lines of a table taken for a title or a stray header
	IdleLines  int // comments and empty lines of a table
	// PassedOver is what else the file holds and a graph has no place for.
	PassedOver Feature
	// Recast is what the graph keeps, but could not write back in the form that the file has.
	Recast Feature
	// PossibleHeader quotes a first row of words that was read as a link, though
	// no other link touches either of its ends.
	PossibleHeader string
	// Spellings are two ids that were read as two nodes, though they may be one spelt in two ways.
	Spellings [2]string
}

func (c *Cleanup) skipLines(titles, idle int) {
	c.Titles += titles
	c.IdleLines += idle
}

// Lost names everything that the file holds and its graph does not.
func (c Cleanup) Lost() []string {
	names := c.PassedOver.Names()
	count := func(name string, count int) {
		if count > 0 {
			names = append(names, name)
		}
	}
	count("self-loops", c.SelfLoops)
	count("parallel links", c.Duplicates)
	count("directions", c.Directed)
	return names
}

// Feature is a set of things that some formats can hold, and a [Graph] cannot.
type Feature uint16

// The features.
const (
	Groups       Feature = 1 << iota // nodes inside a node, or the two modes of a Pajek network
	Clusters                         // DOT's subgraphs, if they have a name or attributes
	Ports                            // where on a node a link ends
	Spells                           // when a node, a link or a value is present
	Styles                           // ways of drawing that survive only as plain text, or not at all
	Comments                         // and XML's processing instructions
	Titles                           // a table's title, its row of units, or a header of unknown names
	EmptyColumns                     // columns of a table that have a name and no value
	Declarations                     // attributes that nothing uses, and the descriptions and special types of any
	Markup                           // any other XML
	Heights                          // the z of a GEXF position
	LinkIDs                          // GEXF's own ids of links
	Dialect                          // JSON laid out otherwise than it is written here, as NetJSON is
)

// Names lists the features in f, in the words that a user knows them by.
func (f Feature) Names() (names []string) {
	for bit, name := range []string{
		"groups", "clusters", "ports", "spells", "styles", "comments", "titles", "empty columns",
		"declarations of attributes", "XML beside the network, such as a graph's id or date", "z positions", "ids of links", "dialect of JSON",
	} {
		if f&(1<<bit) != 0 {
			names = append(names, name)
		}
	}
	return names
}
