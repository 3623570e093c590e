package pipeline

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// An identity is all that decides a job's result. A checkpoint is of use only to
// a job with the same one.
type identity struct {
	// Flags leaves out those at their defaults, so that flags can be added.
	Flags  map[string]string `json:"flags"`
	Inputs []inputIdentity   `json:"inputs"`
}

type inputIdentity struct {
	Name     string `json:"name"` // quoted, since a path need not be UTF-8
	Size     int64  `json:"size,omitempty"`
	Modified int64  `json:"modified,omitempty"` // in nanoseconds since 1970
}

func (j *job) identity() identity {
	c := &j.config
	on := func(set bool) string { return map[bool]string{true: "on"}[set] }
	id := identity{Flags: map[string]string{
		"rules": strings.ToLower(c.Rules), "input-format": c.InputFormat, "encoding": c.Encoding,
		"name-column": c.NameColumn, "hand-column": c.HandColumn, "board-column": c.BoardColumn,
		"format": c.Format, "columns": strings.Join(c.Columns, ","), "no-formula-guard": on(c.NoFormulaGuard),
		"group-by": c.GroupBy, "per-block": on(c.PerBlock), "best-per-player": on(c.BestPerPlayer),
		"ties": c.Ties, "top": strings.TrimPrefix(strconv.FormatInt(c.Top, 10), "0"), "with-ties": on(c.WithTies),
		"on-error": c.OnError, "rejects": on(c.Rejects != ""),
		"kafka-group": c.Kafka.Group, "since": c.Kafka.Since, "until": c.Kafka.Until,
	}}
	maps.DeleteFunc(id.Flags, func(_, value string) bool { return value == "" })
	for _, in := range j.inputs {
		id.Inputs = append(id.Inputs, inputIdentity{strconv.Quote(in.name), in.file.Size(), in.file.ModTime().UnixNano()})
	}
	for _, topic := range j.topics {
		id.Inputs = append(id.Inputs, inputIdentity{Name: strconv.Quote(topic.URL)})
	}
	return id
}

// refuseChange names the first way in which a job differs from a saved one.
func (id identity) refuseChange(saved identity, dir string) error {
	const advice = "restore that to resume, or empty the folder to start again"
	flags := slices.Concat(slices.Collect(maps.Keys(id.Flags)), slices.Collect(maps.Keys(saved.Flags)))
	for _, flag := range slices.Sorted(slices.Values(flags)) {
		if id.Flags[flag] != saved.Flags[flag] {
			return usagef("--checkpoint %s: --%s was %s, and is now %s; %s", dir, flag, saved.shown(flag), id.shown(flag), advice)
		}
	}
	if change := inputChange(saved.Inputs, id.Inputs); change != "" {
		return &InputError{Source: "--checkpoint " + dir, Reason: change + "; " + advice}
	}
	return nil
}

func (id identity) shown(flag string) string {
	if value, set := id.Flags[flag]; set {
		return strconv.Quote(value)
	}
	return "not set"
}

func inputChange(before, now []inputIdentity) string {
	lacks := func(inputs []inputIdentity, name string) bool {
		return !slices.ContainsFunc(inputs, func(in inputIdentity) bool { return in.Name == name })
	}
	for i := range max(len(before), len(now)) {
		switch {
		case i < len(before) && i < len(now) && before[i] == now[i]:
		case i >= len(now) || i < len(before) && lacks(now, before[i].Name):
			return before[i].Name + " is no longer an input"
		case i >= len(before) || lacks(before, now[i].Name):
			return now[i].Name + " is a new input"
		case before[i].Name != now[i].Name:
			return "the inputs are in another order"
		case before[i].Size != now[i].Size:
			return fmt.Sprintf("%s has changed in size from %d to %d bytes", now[i].Name, before[i].Size, now[i].Size)
		default:
			return now[i].Name + " has been modified"
		}
	}
	return ""
}
