package main

import (
	"io"

	"hzsh/lang/builtins"
)

type docCmd struct {
	Name string `arg:"" optional:"" help:"A module, function, type or member, such as math.sin. Without one, all are listed."`
	noGameFlag
}

func (c *docCmd) Run(a *app) error {
	text, err := builtins.NewSession(builtins.Config{Stdout: a.stdout}).Help(c.Name)
	if err == nil {
		_, err = io.WriteString(a.stdout, text)
	}
	return err
}
