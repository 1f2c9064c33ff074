package netcmd_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/netcmd"
)

func TestAStreamedProfileKeepsOddIDsAndLabels(t *testing.T) {
	file := filepath.Join(t.TempDir(), "net.json")
	const network = `{"nodes": [{"id": "alone"}, {"id": "007"}, {"id": "a\"\\", "label": "<\u2028\u0001\n😀>"}, {"id": "7"}],
		"links": [{"source": "007", "target": "7"}, {"source": "7", "target": "a\"\\"}]}`
	if err := os.WriteFile(file, []byte(network), 0o600); err != nil {
		t.Fatal(err)
	}
	text, err := action.JSON(resultOf[*netcmd.InfoResult](t, parsed[netcmd.Info](t, file, "--profile")))
	if err != nil {
		t.Fatal(err)
	}
	var got struct {
		Profile map[string]struct {
			Label       string
			Degree      int
			Eigenvector float32
		}
	}
	if err := json.Unmarshal(text, &got); err != nil || len(got.Profile) != 4 {
		t.Fatalf("%v in %s", err, text)
	}
	if odd := got.Profile[`a"\`]; odd.Label != "<\u2028\x01\n😀>" || odd.Eigenvector != 0.5 || got.Profile["7"].Degree != 2 || got.Profile["alone"].Eigenvector != 0 {
		t.Errorf("got %s", text)
	}
}
