package netcmd

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"strconv"

	"github.com/tidwall/gjson"
)

// WriteJSON implements [action.Streamed]. It adds the profile, an object with a
// member for each node's id, to the fields of r.
func (r *InfoResult) WriteJSON(w io.Writer) error {
	fields, err := json.Marshal(r)
	if err != nil {
		return err
	}
	out := bufio.NewWriterSize(w, 64<<10) // it keeps its first error for Flush
	_, _ = out.Write(bytes.TrimSuffix(fields, []byte("}")))
	if r.profiles != nil {
		_, _ = out.WriteString(`,"profile":{`)
		for i := range int32(r.Nodes) {
			if i > 0 {
				_ = out.WriteByte(',')
			}
			_, _ = out.Write(r.appendNode(out.AvailableBuffer(), i))
		}
		_ = out.WriteByte('}')
	}
	_, _ = out.WriteString("}\n")
	return out.Flush()
}

func (r *InfoResult) appendNode(b []byte, i int32) []byte {
	node, p := r.Graph.Node(i), &r.profiles[i]
	b = append(gjson.AppendJSONString(b, node.ID), ":{"...)
	if node.Label != "" {
		b = append(gjson.AppendJSONString(append(b, `"label":`...), node.Label), ',')
	}
	b = strconv.AppendInt(append(b, `"degree":`...), int64(p.Degree), 10)
	b = append(append(b, `,"role":"`...), p.Role.String()...)
	b = strconv.AppendFloat(append(b, `","clustering":`...), r.triangles.Clustering(i), 'g', -1, 64)
	b = strconv.AppendFloat(append(b, `,"eigenvector":`...), r.eigenvector[i], 'g', -1, 64)
	b = strconv.AppendInt(append(b, `,"score":`...), p.Score, 10)
	b = strconv.AppendBool(append(b, `,"eligible":`...), p.Eligible)
	b = strconv.AppendInt(append(b, `,"rank":`...), int64(p.Rank), 10)
	return append(b, '}')
}
