package location

import (
	"context"

	"github.com/showdown/showdown/pipeline/internal/fault"
)

// A Folder holds the parts of one output, which [Create] writes at their addresses. It need not exist yet.
type Folder interface {
	// Address returns the address of a name in the folder.
	Address(name string) string
	// Make must come before anything is written.
	Make(ctx context.Context) error
	// Names lists the objects directly in the folder, including hidden objects.
	Names(ctx context.Context) ([]string, error)
	// Move renames an object, and replaces any that has the new name. It is durable once a later object is committed.
	Move(ctx context.Context, from, to string) error
	// Remove is durable, and does nothing if there is no such object.
	Remove(ctx context.Context, name string) error
}

// OpenFolder refuses an address at which no folder can be written.
func OpenFolder(ctx context.Context, env *Env, address string) (Folder, error) {
	if schemeOf(address).openFolder == nil {
		return nil, fault.Usagef("Output", "--output %s: that kind of address has no folders", address)
	}
	return schemeOf(address).openFolder(ctx, env, address)
}
