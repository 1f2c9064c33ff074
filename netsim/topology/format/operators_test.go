package format_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/format"
)

const meshviewerFile, collectionFile, geoFile = "meshviewer.json", "collection.json", "masts.geojson"

func TestOperatorsFiles(t *testing.T) {
	for _, c := range []struct {
		name     string
		dangling topology.DanglingLink
		want     string
	}{
		{meshviewerFile, topology.DanglingLink{Source: "aa03", Target: "gone"}, ` timestamp=2027-01-01T00:00:00
aa01 "roof" 0.5 0.5 at {8.6 -50.1} is_gateway=true latitude=50.1 longitude=8.6
aa02 "shed" 0.5 0.5 at {8.7 -50.2} latitude=50.2 longitude=8.7
aa03 "shed" 0.5 0.5 location={}
aa01-aa02 type=wifi source_tq=0.9
`}, {collectionFile, topology.DanglingLink{Source: "10.0.0.2", Target: "10.0.0.9"}, `
10.0.0.1 "roof" 0.5 0.5 at {8.6 -50.1} local_addresses=["10.0.1.1"] lat=50.1 lng=8.6
10.0.0.2 "" 0.5 0.5 at {8.7 -50.2} lat=50.2 lng=8.7
10.0.0.3 "" 0.5 0.5
10.0.0.1-10.0.0.2 cost=1
10.0.0.1-10.0.0.3 cost=3
`}, {geoFile, topology.DanglingLink{Source: "shed", Target: "(9, 51)"}, ` name=masts
7 "roof" 0.5 0.5 at {8.6 -50.1} name=roof longitude=8.6 latitude=50.1
shed "shed" 0.9 0.5 at {8.7 -50.2} name=shed longitude=8.7 latitude=50.2
n3 "" 0.5 0.5 at {8.8 -50.3} longitude=8.8 latitude=50.3
7-shed cable=west
7-n3 band=5
shed-n3 cable=west
`}} {
		g := must(read(c.name, fixture(c.name)))
		if got := listing(g); got != c.want || g.Surface() != topology.Globe {
			t.Errorf("%s: got\n%swant\n%s", c.name, got, c.want)
		}
		if got := g.Cleanup().Dangling; len(got) != 1 || got[0] != c.dangling {
			t.Errorf("%s: dropped %v", c.name, got)
		}
		requireSame(t, saveAndOpen(t, "a.graphml", g), g)
	}
}

func TestOnlyALiveExportMayHaveDanglingLinks(t *testing.T) {
	const lists = `{"nodes": [{"id": "a", "local_addresses": ["x"]}, {"id": "b"}],
		"links": [{"source": "x", "target": "b"}, {"source": "b", "target": "c"}]`
	if g := must(read("a.json", lists+`, "type": "NetworkGraph"}`)); g.Links() != 1 || len(g.Cleanup().Dangling) != 1 {
		t.Errorf("got %s", listing(g))
	}
	if got := outcomeOf(read("a.json", lists+"}")); !strings.Contains(got, `line 2: a link ends at "c"`) {
		t.Errorf("got %s", got)
	}
}

func TestLinesAloneMakeTheirOwnNodes(t *testing.T) {
	line := func(properties, coordinates string) string {
		return `{"type": "Feature", "properties": {` + properties + `},
			"geometry": {"type": "LineString", "coordinates": [` + coordinates + `]}}`
	}
	const utm = `, "crs": {"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::25832"}}`
	for _, c := range []struct{ features, crs, want string }{
		{line("", "[0,0],[1,0],[2,0]") + "," + line("", "[1,0],[1,1]"), "", "n1-n3\nn2-n3\nn3-n4\n"},
		{line(`"from":"a","to":"b"`, "[0,0],[1,0]") + "," + line(`"from":"b","to":"c"`, "[1,0.1],[2,0]"), "", "a-b\nb-c\n"},
		{line("", "[470000,5550000],[470100,5550000]"), utm, "at {470100 -5.55e+06}\nn1-n2\n"},
	} {
		got := outcomeOf(read("a.json", `{"type": "FeatureCollection", "features": [`+c.features+`]`+c.crs+`}`))
		if !strings.HasSuffix(got, c.want) {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func TestDamageInOperatorsFiles(t *testing.T) {
	for _, c := range []struct{ file, old, new, want string }{
		{meshviewerFile, `"aa03", "host`, `"aa02", "host`, `line 4: two nodes have the id "aa02"`},
		{collectionFile, `{"id": "10.0.0.3"}`, `{}`, "line 9: a node has no id"},
		{collectionFile, `{"id": "10.0.0.3"}`, `{"id": "c", "trust": 2}`, `line 9: node "c": trust is 2`},
		{collectionFile, `"10.0.0.3"}`, `"c", "local_addresses": ["10.0.1.1"]}`, `line 11: a link ends at "10.0.1.1", which is among`},
		{geoFile, "[8.8, 50.3]", "[50.3, 98.8]", "line 6: (50.3, 98.8) is not a longitude and a latitude"},
		{geoFile, "[8.8, 50.3]", "[8.8]", `line 6: "[8.8]" is no position`},
		{geoFile, "[8.8, 50.3]", "[8.7, 50.2]", `line 2: a line meets both "shed" and "n3"`},
		{geoFile, "Polygon", "Circle", `line 9: "Circle" is no geometry`},
	} {
		got := outcomeOf(read(c.file, strings.Replace(fixture(c.file), c.old, c.new, 1)))
		if !strings.HasPrefix(got, c.file+": "+c.want) {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func TestAFormatThatIsNotReadIsCalledThat(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a.kml", "<kml/>", ".kml"},
		{"a.xml", "<osm/>", "XML that begins with <osm>"},
		{"a.csv", "PK\x03\x04", "a ZIP archive or a spreadsheet's workbook"},
		{"a.txt", "%%MatrixMarket matrix coordinate\n3 3 1\n1 2\n", "Matrix Market"},
		{"a.json", `{"type": "NetworkRoutes", "routes": []}`, "NetJSON's NetworkRoutes"},
		{"a.json", `{"type": "Topology", "arcs": []}`, "TopoJSON"},
		{"a.json", `{"elements": {"nodes": []}}`, "Cytoscape's JSON"},
		{"a.json", `[1, 2]`, "JSON that is not an object"},
	} {
		_, err := read(c.name, c.text)
		if unread, ok := errors.AsType[*format.UnreadError](err); !ok || unread.Format != c.want {
			t.Errorf("%s: got %v, want %s", c.text, err, c.want)
		}
	}
}

func FuzzMeshviewer(f *testing.F) { fuzzIntoJSON(f, meshviewerFile) }
func FuzzCollection(f *testing.F) { fuzzIntoJSON(f, collectionFile) }
func FuzzGeoJSON(f *testing.F)    { fuzzIntoJSON(f, geoFile) }
