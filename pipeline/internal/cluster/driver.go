package cluster

import (
	"bufio"
	"bytes"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/shuffle"
)

// An Order is a line of JSON that tells the driver what to do next. One of its fields is set.
type Order struct {
	// Run is answered by a line with a [Result] for each task.
	Run *Round `json:",omitempty"`
	// Shuffle has no answer.
	Shuffle *Shuffle `json:",omitempty"`
	// Fetch is answered by the blocks of that round, in the order of its tasks, as frames.
	Fetch *int `json:",omitempty"`
}

// A Round is tasks that can run at once. The driver keeps their blocks, and numbers the rounds from 0.
type Round struct {
	Step string
	// A task's input is the plan and its request as frames, and then the frames of its blocks.
	Plan     []byte
	Requests [][]byte
	// Shuffled gives the nth task the nth share of the last shuffle.
	Shuffled bool
}

// A Shuffle divides the blocks of a round into shares. The second and later ones begin at the bounds.
type Shuffle struct {
	Round  int
	Bounds []shuffle.Position
}

// A Result is the last frame of a task. If the task refused its flags, it has only a message.
type Result struct {
	Answer  []byte
	Message string
}

// driver is the job's end of the conversation.
type driver struct {
	replies *bufio.Reader
	orders  io.Writer
	plan    Plan
	rounds  int
}

func (d *driver) send(order Order) error {
	if err := json.NewEncoder(d.orders).Encode(order); err != nil {
		return fmt.Errorf("the driver has left: %w", err)
	}
	return nil
}

func (d *driver) receive(reply any) error {
	line, err := d.replies.ReadBytes('\n')
	if err != nil {
		return errors.New("the driver has stopped the job")
	}
	return json.Unmarshal(line, reply)
}

// A round's answers are in the order of its requests.
type round struct {
	number  int
	answers []answer
}

// run leaves the faults that the tasks found in their answers.
func (d *driver) run(step string, shuffled bool, requests []request) (round, error) {
	order := Round{Step: step, Plan: encode(d.plan), Shuffled: shuffled, Requests: make([][]byte, len(requests))}
	for i, r := range requests {
		r.Number, r.Tasks = i, len(requests)
		order.Requests[i] = encode(r)
	}
	done := round{d.rounds, make([]answer, len(requests))}
	d.rounds++
	if err := d.send(Order{Run: &order}); err != nil {
		return done, err
	}
	var results []Result
	if err := d.receive(&results); err != nil {
		return done, err
	}
	if len(results) != len(requests) {
		return done, fmt.Errorf("the driver ran %d of %d tasks", len(results), len(requests))
	}
	for i, result := range results {
		if len(result.Answer) == 0 {
			return done, fault.Usagef("", "in a task: %s", result.Message)
		}
		if err := decode(result.Answer, &done.answers[i]); err != nil {
			return done, err
		}
	}
	return done, nil
}

// runAll is run for a round that fails with its first fault.
func (d *driver) runAll(step string, shuffled bool, requests []request) (round, error) {
	done, err := d.run(step, shuffled, requests)
	for i := 0; err == nil && i < len(done.answers); i++ {
		err = done.answers[i].Fault.err()
	}
	return done, err
}

func (d *driver) shuffle(from round, bounds []shuffle.Position) error {
	return d.send(Order{Shuffle: &Shuffle{from.number, bounds}})
}

func (d *driver) fetch(from round, visit func(bucket int, key []byte) error) error {
	if err := d.send(Order{Fetch: &from.number}); err != nil {
		return err
	}
	return shuffle.Read(d.replies, nil, nil, visit)
}

// encode uses gob because JSON would change names and records that are not UTF-8.
func encode(value any) []byte {
	var encoded bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(value); err != nil {
		panic(err) // only a type can be at fault
	}
	return encoded.Bytes()
}

func decode(data []byte, value any) error { return gob.NewDecoder(bytes.NewReader(data)).Decode(value) }
