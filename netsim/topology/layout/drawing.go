package layout

import (
	"context"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/trustbench/trustbench/netsim/topology"
)

// drawing is the layout of one component, in units of a link's length.
type drawing struct {
	part   *topology.Part
	at     []r2.Vec
	pinned []bool
	pins   int
	random *rand.Rand
}

func newDrawing(part *topology.Part, random *rand.Rand) *drawing {
	return &drawing{part: part, at: make([]r2.Vec, part.Len()), pinned: make([]bool, part.Len()), random: random}
}

func (d *drawing) pin(i int, at r2.Vec) {
	d.at[i], d.pinned[i] = at, true
	d.pins++
}

func (d *drawing) draw(ctx context.Context, e effort) error {
	if d.pins == len(d.at) || len(d.at) == 1 {
		return nil
	}
	// Where most nodes are pinned, they give the shape, and distances in hops would fight it.
	var far pivots
	if 2*d.pins >= len(d.at) {
		d.growFromPins()
	} else {
		var err error
		if far, err = choosePivots(ctx, d.part, e.pivots); err != nil {
			return err
		}
		d.adopt(far.sketch(d.part))
	}
	for range e.sweeps {
		if err := ctx.Err(); err != nil {
			return err
		}
		for i := range d.at {
			if !d.pinned[i] {
				d.at[i] = d.relaxed(int32(i), &far)
			}
		}
	}
	for hub := range d.at {
		d.fanOut(int32(hub))
	}
	return nil
}

// fanOut sets a crowd of leaves round their hub like the seeds of a sunflower.
// Their distances alone would heap them up, since all are alike.
func (d *drawing) fanOut(hub int32) {
	const crowd, goldenAngle = 24, 2 * math.Pi / (math.Phi * math.Phi)
	var leaves []int32
	for _, i := range d.part.Neighbours(hub) {
		if !d.pinned[i] && d.part.Degree(i) == 1 {
			leaves = append(leaves, i)
		}
	}
	if len(leaves) < crowd {
		return
	}
	for k, i := range leaves {
		sin, cos := math.Sincos(goldenAngle * float64(k))
		d.at[i] = r2.Add(d.at[hub], r2.Scale(0.2*math.Sqrt(float64(k+9)), r2.Vec{X: cos, Y: sin}))
	}
}

// growFromPins starts each free node beside a neighbour that is nearer to a pin.
func (d *drawing) growFromPins() {
	var queue []int32
	reached := make([]bool, len(d.at))
	for i, pinned := range d.pinned {
		if pinned {
			queue, reached[i] = append(queue, int32(i)), true
		}
	}
	for next := 0; next < len(queue); next++ {
		for _, j := range d.part.Neighbours(queue[next]) {
			if !reached[j] {
				queue, reached[j] = append(queue, j), true
				d.at[j] = r2.Add(d.at[queue[next]], direction(d.random))
			}
		}
	}
}

// adopt starts the free nodes from a sketch, shifted to lie over the pins. A
// small shake parts the nodes that the sketch cannot tell apart.
func (d *drawing) adopt(sketch []r2.Vec) {
	var shift r2.Vec
	for i, pinned := range d.pinned {
		if pinned {
			shift = r2.Add(shift, r2.Scale(1/float64(d.pins), r2.Sub(d.at[i], sketch[i])))
		}
	}
	for i, pinned := range d.pinned {
		if !pinned {
			d.at[i] = r2.Add(r2.Add(sketch[i], shift), r2.Scale(0.2, direction(d.random)))
		}
	}
}

// relaxed returns where node i best keeps its distances: 1 from each neighbour,
// and its hops from each pivot.
func (d *drawing) relaxed(i int32, far *pivots) r2.Vec {
	v := vote{from: d.at[i]}
	neighbours := d.part.Neighbours(i)
	for _, j := range neighbours {
		v.add(d.at[j], 1, 1)
	}
	for k, t := range far.termsOf(i) {
		if t.hops > 1 {
			v.add(d.at[far.nodes[k]], float64(t.hops), float64(t.weight))
		}
	}
	// Pivots cannot tell close siblings apart, so a node also shies from a few of its own.
	if len(far.nodes) < len(d.at) {
		const siblings, elbowRoom = 3, 1
		for range siblings {
			j := d.pick(d.part.Neighbours(d.pick(neighbours)))
			if j != i && r2.Norm2(r2.Sub(d.at[i], d.at[j])) < elbowRoom {
				v.add(d.at[j], elbowRoom, 0.25)
			}
		}
	}
	return r2.Scale(1/v.weight, v.sum)
}

func (d *drawing) pick(nodes []int32) int32 { return nodes[d.random.IntN(len(nodes))] }

// vote is one step of stress majorization for a node: each other node proposes
// the nearest point at the right distance from itself, and the weighted mean wins.
type vote struct {
	from, sum r2.Vec
	weight    float64
}

func (v *vote) add(other r2.Vec, distance, weight float64) {
	dx, dy := v.from.X-other.X, v.from.Y-other.Y
	stretch := distance / math.Sqrt(dx*dx+dy*dy+1e-18)
	v.sum.X += weight * (other.X + stretch*dx)
	v.sum.Y += weight * (other.Y + stretch*dy)
	v.weight += weight
}
