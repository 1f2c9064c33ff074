package layout

import (
	"context"
	"math"
	"math/bits"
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
		d.startFrom(far.sketch(d.part))
	}
	for range e.sweeps {
		if err := ctx.Err(); err != nil {
			return err
		}
		d.sweep(&far)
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

// startFrom starts the free nodes from a sketch, shifted to lie over the pins. A
// small shake parts the nodes that the sketch cannot tell apart.
func (d *drawing) startFrom(sketch []r2.Vec) {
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

// siblings are a few nodes that share a neighbour with one node.
type siblings [3]int32

// batch is how many nodes have their siblings picked together.
const batch = 64

// sweep moves each free node once.
func (d *drawing) sweep(far *pivots) {
	var room [batch]siblings
	for first := 0; first < len(d.at); first += batch {
		picked := room[:min(batch, len(d.at)-first)]
		d.pickSiblings(int32(first), picked)
		for k := range picked {
			if i := int32(first + k); !d.pinned[i] {
				d.at[i] = d.relaxed(i, far, &picked[k])
			}
		}
	}
}

// pickSiblings walks two random hops from each node of a batch. Taking a hop for
// all of them at once lets the processor wait for many distant nodes at a time.
func (d *drawing) pickSiblings(first int32, picked []siblings) {
	var dice [batch][len(siblings{})]uint64
	for k := range picked {
		for s := range picked[k] {
			picked[k][s], dice[k][s] = first+int32(k), d.random.Uint64()
		}
	}
	for range 2 {
		for k := range picked {
			for s, i := range picked[k] {
				neighbours := d.part.Neighbours(i)
				choice, unused := bits.Mul64(dice[k][s], uint64(len(neighbours)))
				picked[k][s], dice[k][s] = neighbours[choice], unused
			}
		}
	}
}

// relaxed returns where node i best keeps its distances: 1 from each neighbour,
// and its hops from each pivot.
func (d *drawing) relaxed(i int32, far *pivots, near *siblings) r2.Vec {
	var v weightedMean
	from := d.at[i]
	places := [...]r2.Vec{d.at[near[0]], d.at[near[1]], d.at[near[2]]} // asked for now, and needed last
	for _, j := range d.part.Neighbours(i) {
		v = v.with(from, d.at[j], 1, 1)
	}
	for k, t := range far.termsOf(i) {
		if t.hops > 1 {
			v = v.with(from, d.at[far.nodes[k]], float64(t.hops), float64(t.weight))
		}
	}
	// Pivots cannot tell close siblings apart, so a node also shies from a few of its own.
	if len(far.nodes) < len(d.at) {
		const elbowRoom = 1
		for s, place := range places {
			if near[s] != i && r2.Norm2(r2.Sub(from, place)) < elbowRoom {
				v = v.with(from, place, elbowRoom, 0.25)
			}
		}
	}
	return r2.Vec{X: v.x / v.weight, Y: v.y / v.weight}
}

// weightedMean is one step of stress majorization for a node: each other node proposes
// the nearest point at the right distance from itself, and the weighted mean wins.
type weightedMean struct{ x, y, weight float64 }

func (v weightedMean) with(from, other r2.Vec, distance, weight float64) weightedMean {
	dx, dy := from.X-other.X, from.Y-other.Y
	stretch := distance / math.Sqrt(dx*dx+dy*dy+1e-18)
	return weightedMean{v.x + weight*(other.X+stretch*dx), v.y + weight*(other.Y+stretch*dy), v.weight + weight}
}
