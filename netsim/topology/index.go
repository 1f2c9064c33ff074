package topology

// index finds a node's number by its id. The zero index is empty.
//
// Most large files count their nodes, as 1, 2, 3 or as n1, n2, n3. Such ids are
// kept in a slice, which is far quicker than a map.
type index struct {
	prefix  string  // that of the first id with a count
	byCount []int32 // 1 more than the node's number, for ids with that prefix
	byName  map[string]int32
}

func (x *index) find(id string) (int32, bool) {
	prefix, count, counted := splitCount(id)
	if !counted || prefix != x.prefix {
		i, ok := x.byName[id]
		return i, ok
	}
	if count >= len(x.byCount) || x.byCount[count] == 0 {
		return 0, false
	}
	return x.byCount[count] - 1, true
}

func (x *index) add(id string, i int32) {
	if prefix, count, counted := splitCount(id); counted && (x.byCount == nil || prefix == x.prefix) {
		x.prefix, x.byCount = prefix, extended(x.byCount, count+1)
		x.byCount[count] = i + 1
		return
	}
	if x.byName == nil {
		x.byName = make(map[string]int32)
	}
	x.byName[id] = i
}

// splitCount finds the number below a million that ends id, if it is spelt in
// the one usual way: 007 is another id than 7.
func splitCount(id string) (prefix string, count int, ok bool) {
	start, unit := len(id), 1
	for ; start > 0 && id[start-1]-'0' <= 9; start-- {
		count, unit = count+unit*int(id[start-1]-'0'), 10*unit
	}
	digits := len(id) - start
	return id[:start], count, digits == 1 || digits > 1 && digits <= 6 && id[start] != '0'
}
