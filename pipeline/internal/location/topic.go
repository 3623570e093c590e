package location

import (
	"context"

	"github.com/showdown/showdown/pipeline/internal/kafka"
)

// A Topic is messages in partitions, each of which numbers them by offset.
type Topic interface {
	Address() string
	// Snapshot fixes what there is to read now.
	Snapshot(ctx context.Context) (Snapshot, error)
	Read(ctx context.Context, reading Reading) error
	// Commit tells the job's consumer group, if any, that a snapshot is ranked.
	Commit(ctx context.Context, ranked Snapshot) error
	Close()
}

// Reading describes one reading of a topic.
type Reading struct {
	From Snapshot
	// Follow reads on beyond the snapshot until the context ends.
	Follow bool
	Memory int
	// Found, if not nil, is told the topic's id, which the snapshot may lack.
	Found func(id string)
	// Handle is called in parallel for different partitions, and in order for each.
	Handle func(context.Context, Messages) error
}

// Messages is what one fetch gave. It is valid while it is being handled.
type Messages struct {
	Partition int
	From, To  int64 // the offsets that it covers, of which some may have no message
	// Epoch, if not nil, is the epoch of the leader whose log a follower has read.
	Epoch *int32
	// Witness, if not nil, returns a message that has been visited, or an earlier message, or nil.
	Witness func() *kafka.Witness
	// Each visits the messages. The value of a tombstone is nil.
	Each func(visit func(Message) error) error
}

// A Message is one entry of a topic's partition.
type Message = kafka.Message

// A producer writes to a topic, one output after another.
type producer interface {
	begin(ctx context.Context) messageDraft
	Close()
}

type messageDraft interface {
	send(key, value []byte) error
	ending
}
