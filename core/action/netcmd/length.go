package netcmd

import (
	"errors"
	"fmt"
	"slices"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/topology"
)

// lengthInWords gives even a bare number a unit, or it could be taken for a count or an id.
func lengthInWords(l topology.Length, on topology.Surface) string {
	if on.InDegrees(l) {
		return l.Rounded() + "°"
	}
	return l.Rounded() + view.When(!l.Metres, " units")
}

// withRadius points out what a radius did to g that may not have been meant.
func withRadius(v view.View, g *topology.Graph) view.View {
	radius := g.Radius()
	if unplaced := g.Len() - g.Placed(); radius.Value > 0 && unplaced > 0 {
		v.Notes = append(v.Notes,
			fmt.Sprintf("The radius does not apply to %s with no position.", view.Count(unplaced, "node")))
	}
	if g.Surface().InDegrees(radius) {
		return withDegrees(v, "radius", radius, inMetres("--radius"))
	}
	return v
}

// withDegrees says, before all else, that a bare number on a map was not taken for metres.
func withDegrees(v view.View, what string, l topology.Length, remedy view.Remedy) view.View {

	note := fmt.Sprintf("The %s has no unit, so it is in degrees: %v° is %s from north to south.",
		what, l, topology.Globe.Length(l.Value*topology.MetresPerDegree).Rounded())
	v.Notes, v.Remedies = slices.Concat([]string{note}, v.Notes), slices.Concat([]view.Remedy{remedy}, v.Remedies)
	return v
}

func inMetres(flag string) view.Remedy {
	return view.Remedy{Goal: "measure in metres, not degrees", Flag: "give " + flag + " a unit (300m, 5km)"}
}

// withCauseOfNoMetres says why a network that states longitudes and latitudes is no map, if one is impossible.
func withCauseOfNoMetres(err error, g *topology.Graph) error {
	if !errors.Is(err, topology.ErrNoMetres) {
		return err
	}
	for i := range int32(g.Len()) {
		if at, stated := g.Node(i).Coordinates(); stated && !at.OnGlobe() {
			return fmt.Errorf("node %q has latitude %v and longitude %v, which may be swapped: %w",
				g.Node(i).ID, 0-at.Y, at.X, err)
		}
	}
	return err
}
