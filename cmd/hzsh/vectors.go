package main

import (
	"io"

	"hzsh/runtime/vectors"
)

type vectorsCmd struct {
	ID    string `arg:"" help:"A placed feature, or else a feature."`
	Seeds string `placeholder:"A..B" help:"The world seeds, one vector for each (default: that of --seed)."`
	featureFlags
	Format string `enum:"json" default:"json" help:"Output format: always json."`
	Out    string `placeholder:"FILE" help:"Write to a file, and not to standard output."`
	jsonOutput[vectors.File]
}

func (c *vectorsCmd) request(a *app) (r vectors.Request, err error) {
	if r.Where, err = c.where(a); err != nil {
		return r, err
	}
	if r.Seeds, err = c.seeds(c.Seeds); err != nil {
		return r, err
	}
	r.What, err = c.lookUp(r.Where, c.ID)
	return r, err
}

func (c *vectorsCmd) Run(a *app) error {
	to := a.produce(c.Out)
	r, err := c.request(a)
	if err != nil {
		return err
	}
	file, err := r.Run(a.ctx)
	if err != nil {
		return err
	}
	if c.Out == "" {
		return c.writeCompactJSON(a.stdout, file)
	}
	if err := to.Write(func(w io.Writer) error { return c.writeCompactJSON(w, file) }); err != nil {
		return failure{err}
	}
	return nil
}
