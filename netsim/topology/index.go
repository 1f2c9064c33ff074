package topology

// index finds a node's number by its id. The zero index is empty.
type index struct {
	// byNumber holds 1 more than the node's number, for the ids that are small
	// numbers. Most in large files are, and a slice is far quicker than a map.
	byNumber []int32
	byName   map[string]int32
}

func (x *index) find(id string) (int32, bool) {
	number, isNumber := smallNumber(id)
	if !isNumber {
		i, ok := x.byName[id]
		return i, ok
	}
	if number >= len(x.byNumber) || x.byNumber[number] == 0 {
		return 0, false
	}
	return x.byNumber[number] - 1, true
}

func (x *index) add(id string, i int32) {
	if number, isNumber := smallNumber(id); isNumber {
		x.byNumber = extended(x.byNumber, number+1)
		x.byNumber[number] = i + 1
		return
	}
	if x.byName == nil {
		x.byName = make(map[string]int32)
	}
	x.byName[id] = i
}

// smallNumber returns the number below a million that id spells, if it does so
// in the one usual way: 007 is another id than 7.
func smallNumber(id string) (number int, ok bool) {
	if id == "" || len(id) > 6 || id[0] == '0' && id != "0" {
		return 0, false
	}
	for _, c := range []byte(id) {
		if c < '0' || c > '9' {
			return 0, false
		}
		number = 10*number + int(c-'0')
	}
	return number, true
}
