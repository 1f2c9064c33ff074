package topology

// attributed is a link with its attributes.
type attributed struct {
	link
	attrs []Attr
}

// linkAttrs finds a link's attributes by its place in an adjacency array. In a
// weighted network every link has some, and a map of them would be slow and large.
type linkAttrs struct {
	given []attributed
	at    []int32 // at a link's lesser end, 1 more than its place in given; nil if none is given
}

// newLinkAttrs keeps the first attributes that are given for each link of links.
func newLinkAttrs(links adjacency, given []attributed) linkAttrs {
	if len(given) == 0 {
		return linkAttrs{}
	}
	at := make([]int32, len(links.adjacent))
	for i := len(given) - 1; i >= 0; i-- {
		place, _ := links.find(given[i].a, given[i].b)
		at[place] = int32(i) + 1
	}
	return linkAttrs{given, at}
}

// LinkAttrs returns the attributes of the link between a and b.
func (g *Graph) LinkAttrs(a, b int32) []Attr {
	if g.linkAttrs.at == nil {
		return nil
	}
	place, linked := g.find(min(a, b), max(a, b))
	if !linked || g.linkAttrs.at[place] == 0 {
		return nil
	}
	return g.linkAttrs.given[g.linkAttrs.at[place]-1].attrs
}
