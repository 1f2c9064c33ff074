// Package feature names what a file can hold and a graph cannot, so that a reader can say what it passed over.
package feature

// A Set is any number of features, joined with |.
type Set uint32

// The features.
const (
	Groups       Set = 1 << iota // nodes inside a node, or the two modes of a Pajek network
	Clusters                     // DOT's subgraphs, if they have a name or attributes
	Ports                        // where on a node a link ends
	Spells                       // when a node, a link or a value is present
	Styles                       // ways of drawing that survive only as plain text, or not at all
	Comments                     // and XML's processing instructions
	Titles                       // a table's title, its row of units, or a header of unknown names
	EmptyColumns                 // columns of a table that have a name and no value
	Declarations                 // attributes that nothing uses, and the descriptions and special types of any
	Markup                       // any other XML
	Heights                      // the z of a GEXF position
	LinkIDs                      // GEXF's own ids of links
	Dialect                      // JSON laid out otherwise than it is written here, as NetJSON is
	Routes                       // the bends of GeoJSON's lines
	OtherShapes                  // GeoJSON's features that are neither points nor lines
	Collection                   // what a NetJSON collection holds beside nodes and links
	Layout                       // a table laid out otherwise than it is written here, as a matrix is
)

// Names lists the features in s, in the words that a user knows them by.
func (s Set) Names() (names []string) {
	for bit, name := range []string{
		"groups", "clusters", "ports", "spells", "styles", "comments", "titles", "empty columns",
		"declarations of attributes", "XML beside the network, such as a graph's id or date",
		"z positions", "ids of links", "dialect of JSON", "bends of lines",
		"features that are neither points nor lines",
		"what the collection holds beside nodes and links", "layout of rows and columns",
	} {
		if s&(1<<bit) != 0 {
			names = append(names, name)
		}
	}
	return names
}
