package locate

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"hzsh/runtime/console"
	"hzsh/worldgen/datapack"
)

// A Report is the outcome of a search.
type Report struct {
	Wanted    []string `json:"wanted"` // as they were asked for
	Seed      int64    `json:"seed,string"`
	Dimension string   `json:"dimension"`
	Near      [2]int32 `json:"near"`
	Radius    int32    `json:"radius"`
	Spacing   int32    `json:"spacing"` // of the columns that were tried, as far out as the search went
	Match     *Match   `json:"match"`

	// Possible is false if the world cannot have the biome, so that nothing was searched.
	Possible bool     `json:"possible"`
	Homes    []string `json:"dimensions_with_it"` // in a normal world under the same packs
}

// A Match is the place that a search found.
type Match struct {
	Biome    string   `json:"biome"`
	Pos      [3]int32 `json:"pos"`
	Distance int32    `json:"distance"` // along the ground
	Setting  Setting  `json:"setting"`
	Teleport string   `json:"teleport"` // the game's command that goes there, or to the footing above or below it

	arrival int32 // the y of that
}

func (p *Plan) newReport() Report {
	blocks := p.World.Blocks()
	return Report{
		Wanted:    p.names,
		Seed:      blocks.Seed(),
		Dimension: blocks.Dimension().Name,
		Near:      [2]int32{p.grid.centre.X, p.grid.centre.Z},
		Radius:    p.grid.radius,
		Spacing:   p.grid.spacingAt(p.grid.radius),
		Possible:  true,
		Homes:     p.homes,
	}
}

func (p *Plan) describe(found *place) *Match {
	to := found.arrival
	teleport := fmt.Sprintf("tp @s %d %d %d", to.X, to.Y, to.Z)
	if name := p.World.Blocks().Dimension().Name; name != datapack.Overworld {
		teleport = fmt.Sprintf("execute in %s run %s", name, teleport)
	}
	return &Match{
		Biome:    found.biome.String(),
		Pos:      [3]int32{found.pos.X, found.pos.Y, found.pos.Z},
		Distance: int32(math.Round(found.distance)),
		Setting:  found.setting,
		Teleport: "/" + teleport,
		arrival:  to.Y,
	}
}

// Render says where the biome is and how to get there, or why it was not found.
func (r Report) Render(screen console.Screen) string {
	m := r.Match
	if m == nil {
		return r.whyNot() + "\n"
	}
	var text strings.Builder
	where := fmt.Sprintf("%s at %d,%d,%d", console.ShortID(m.Biome), m.Pos[0], m.Pos[1], m.Pos[2])
	fmt.Fprintf(&text, "%s, %s\n", screen.Paint(where, console.Bold), m.settingText())
	if m.Distance > 0 {
		heading := compassPoint(m.Pos[0]-r.Near[0], m.Pos[2]-r.Near[1])
		precision := fmt.Sprintf("(columns were tried %d blocks apart)", r.Spacing)
		fmt.Fprintf(&text, "  %s %s of %d,%d %s\n", blocksText(m.Distance), heading, r.Near[0], r.Near[1], screen.Paint(precision, console.Faint))
	}
	fmt.Fprintf(&text, "\n%s\n", console.Safe(m.Teleport))
	return text.String()
}

func blocksText(n int32) string { return console.Thousands(console.Plural(n, "block")) }

func (m *Match) settingText() string {
	rise := m.arrival - m.Pos[1]
	switch {
	case m.Setting == Surface:
		return "on the surface"
	case m.Setting == Floor:
		return "on a cave's floor"
	case m.Setting == Aloft && rise == 0:
		return "in the air, with no ground below it"
	case rise == 0:
		return "with no room to stand there, or above or below it"
	case rise > 0:
		return fmt.Sprintf("with no room to stand; the /tp lands %s above it", blocksText(rise))
	}
	return fmt.Sprintf("with nothing to stand on; the /tp lands %s below it", blocksText(-rise))
}

// compassPoint names the nearest of eight directions. North is toward lower z.
func compassPoint(dx, dz int32) string {
	const tan = 0.41421356 // of half the angle between two of them
	x, z := float64(dx), float64(dz)
	var words []string
	if z < -tan*math.Abs(x) {
		words = append(words, "north")
	} else if z > tan*math.Abs(x) {
		words = append(words, "south")
	}
	if x < -tan*math.Abs(z) {
		words = append(words, "west")
	} else if x > tan*math.Abs(z) {
		words = append(words, "east")
	}
	return strings.Join(words, "-")
}

func (r Report) whyNot() string {
	wanted := strings.Join(shortIDs(r.Wanted), " or ")
	here := console.ShortID(r.Dimension)
	switch {
	case r.Possible:
		return fmt.Sprintf("no %s within %s of %d,%d (columns were tried %d blocks apart); a larger --radius looks further",
			wanted, blocksText(r.Radius), r.Near[0], r.Near[1], r.Spacing)
	case len(r.Homes) == 0:
		return fmt.Sprintf("no dimension's generator has %s", wanted)
	case slices.Contains(r.Homes, r.Dimension):
		return fmt.Sprintf("this world cannot have %s; a normal world has it in %s", wanted, here)
	}
	return fmt.Sprintf("%s cannot have %s; it is in %s", here, wanted, console.Listed(shortIDs(r.Homes), 4))
}

func shortIDs(ids []string) (short []string) {
	for _, id := range ids {
		short = append(short, console.ShortID(id))
	}
	return short
}
