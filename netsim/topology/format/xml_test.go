package format_test

import (
	"encoding/xml"
	"strings"
	"testing"
)

const awkwardXML = `<!DOCTYPE graphml [<!-- it's > --><!ENTITY a "<b>">]><?pi a > b?><graph>
<node id = 'a"&#xE9;&amp;' größe="1"><data key="k"><![CDATA[<x>&]]>é&lt;</data ></node><!-- <node id="no"/> --><node id="b"
/><edge source='a"é&amp;' target="b"/></graph></graphml>`

func TestABlockMayEndAnywhereInXML(t *testing.T) {
	const blockSize, want = 64 << 10, "\na\"é& \"\" 0.5 0.5 k=<x>&é< größe=1\nb \"\" 0.5 0.5\na\"é&-b\n"
	for cut := range len(awkwardXML) {
		padded := "<graphml>" + strings.Repeat("\n", blockSize-len("<graphml>")-cut) + awkwardXML
		if g, err := read("a.graphml", padded); err != nil || listing(g) != want {
			t.Fatalf("cut at %d: %v", cut, err)
		}
	}
	_, err := read("a.graphml", "<graphml><graph>"+strings.Repeat("<!-- \n -->\n", 100_000)+"<node/>")
	if err == nil || !strings.Contains(err.Error(), "line 200001: a node has no id") {
		t.Errorf("got %v", err)
	}
}

func TestXMLThatIsNotWellFormed(t *testing.T) {
	for _, node := range []string{
		`<node id=a/>`, `<node id/>`, `<node id="a/><node id="b"/>`, `<node id="a" / >`, `< node id="a"/>`, `<node id="&#1;"/>`,
		`<node id="&nbsp;"/>`, "<node id=\"\x01\"/>", "<node id=\"a\" \xe9=\"1\"/>", `<node id="a">1 < 2</node>`, `<!-- `,
	} {
		if _, err := read("a.graphml", "<graphml><graph>\n"+node+"</graph></graphml>"); err == nil ||
			!strings.Contains(err.Error(), "line 2: not valid XML") {
			t.Errorf("%s: got %v", node, err)
		}
	}
}

// FuzzXMLValues takes the standard library for the judge of what an attribute says.
func FuzzXMLValues(f *testing.F) {
	f.Add("a&amp;&#233;\r\n'é")
	f.Fuzz(func(t *testing.T, written string) {
		if strings.Contains(written, `"`) {
			return
		}
		node := `<node id="n` + written + `"/>`
		g, err := read("a.graphml", "<graphml><graph>"+node+"</graph></graphml>")
		token, refused := xml.NewDecoder(strings.NewReader(node)).Token()
		if (err == nil) != (refused == nil) {
			t.Fatalf("we say %v, and encoding/xml %v", err, refused)
		}
		if err == nil && g.Node(0).ID != token.(xml.StartElement).Attr[0].Value {
			t.Fatalf("got %q, want %q", g.Node(0).ID, token)
		}
	})
}
