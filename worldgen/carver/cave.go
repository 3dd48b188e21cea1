package carver

import (
	"math"

	"hzsh/worldgen/random"
	"hzsh/worldgen/value"
)

type cave struct {
	start
	Count                         value.Int   `range:"0.." doc:"How many caves one start has."`
	Thickness                     value.Float `range:"0.." doc:"How much a tunnel swells toward its middle. Above 1, it forks."`
	RoomVerticalRadiusMultiplier  value.Float `doc:"The height of a room against its width."`
	HorizontalRadiusMultiplier    value.Float `doc:"Scales the width of tunnels."`
	VerticalRadiusMultiplier      value.Float `doc:"Scales the height of tunnels."`
	FloorLevel                    value.Float `range:"-1..1" doc:"Where the floor cuts a tunnel off, from its bottom at -1 to its top at 1."`
	StartVerticalRadiusMultiplier value.Float `default:"1.0" doc:"Scales the height of a tunnel until it forks."`
	WeirdThicknessBias            bool        `default:"false" doc:"Whether one tunnel in ten is up to four times as thick."`
}

// A tunnel is a path of a cave that is yet to be dug.
type tunnel struct {
	worm
	seed                 int64
	thickness            float32
	first, length        int32   // it takes the steps from first up to length
	width, height, girth float64 // multipliers; girth is of the height, until it forks
	floor                float64
}

func (c *cave) dig(d *digger) {
	for range c.Count.Sample(d.rand) {
		if !d.step(1) {
			return
		}
		c.digOne(d)
	}
}

func (c *cave) digOne(d *digger) {
	r := d.rand
	t := tunnel{worm: worm{vector: c.origin(d)}}
	t.width = float64(c.HorizontalRadiusMultiplier.Sample(r))
	t.height = float64(c.VerticalRadiusMultiplier.Sample(r))
	t.girth = float64(c.StartVerticalRadiusMultiplier.Sample(r))
	t.floor = float64(c.FloorLevel.Sample(r))
	tunnels := int32(1)
	if r.IntN(4) == 0 {
		d.add(c.room(r, t.vector, t.floor), Room, t.vector)
		tunnels += r.IntN(4)
	}
	for range tunnels {
		t.yaw = r.Float() * (2 * pi)
		t.pitch = (r.Float() - 0.5) / 4
		t.thickness = c.Thickness.Sample(r)
		if c.WeirdThicknessBias && r.IntN(10) == 0 {
			t.thickness *= bulge(r, 3)
		}
		t.length = longest - r.IntN(longest/4)
		t.seed = r.Long()
		d.add(t.dig(d), Tunnel, t.vector)
	}
}

func (c *cave) room(r *random.Stream, at vector, floor float64) *path {
	height := float64(c.RoomVerticalRadiusMultiplier.Sample(r))
	radius := 1.5 + float64(1+float32(r.Float()*6))
	at.x++
	room := newPath(float32(math.Inf(1))) // which is never given up
	room.floor = floor
	room.add(blob{vector: at, radius: radius, height: radius * height})
	return room
}

func (t tunnel) dig(d *digger) *path {
	r := random.NewLegacy(t.seed)
	fork := r.IntN(t.length/2) + t.length/4
	g := gait{keep: 0.7, gain: 0.1, pitchKeep: 0.9, yawKeep: 0.75}
	if steep := r.IntN(6) == 0; steep {
		g.keep = 0.92
	}
	p := newPath(t.thickness)
	p.floor = t.floor
	last := t.length
	if t.thickness > 1 && fork >= t.first {
		last = fork
	}
	p.blobs = make([]blob, 0, last-t.first)
	for i := t.first; i < t.length && d.step(1); i++ {
		radius := radiusAt(i, t.length, t.thickness)
		t.advance(r, g)
		if i == fork && t.thickness > 1 {
			p.addBranch(t.branch(r, i, -pi/2).dig(d))
			p.addBranch(t.branch(r, i, pi/2).dig(d))
			break
		}
		if r.IntN(4) != 0 {
			p.add(blob{t.vector, radius * t.width, radius * t.girth * t.height, float64(t.length - i)})
		}
	}
	return p
}

// branch returns a tunnel that turns off at a step. It is too thin to fork again.
func (t tunnel) branch(r *random.Stream, step int32, turn float32) tunnel {
	t.worm = worm{vector: t.vector, yaw: t.yaw + turn, pitch: t.pitch / 3}
	t.seed = r.Long()
	t.thickness = float32(r.Float()*0.5) + 0.5
	t.first = step
	t.girth = 1
	return t
}
