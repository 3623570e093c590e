package location

import (
	"context"
	"strings"

	"github.com/showdown/showdown/pipeline/internal/s3"
)

// An s3Folder is the [Folder] of the keys with one prefix.
type s3Folder struct {
	client *s3.Client
	prefix s3.Path
}

func openS3Folder(ctx context.Context, env *Env, address string) (Folder, error) {
	client, at, err := env.connect(ctx, address)
	if err != nil {
		return nil, err
	}
	f := s3Folder{client, at.Folder()}
	if _, err = client.HasAny(ctx, f.prefix); err == nil {
		err = client.CheckWritable(ctx, f.path("_SUCCESS"))
	}
	return f, f.finish("", err)
}

func (f s3Folder) path(name string) s3.Path {
	return s3.Path{Bucket: f.prefix.Bucket, Key: f.prefix.Key + name}
}

// finish ends each call, since a Folder is never closed.
func (f s3Folder) finish(name string, err error) error {
	f.client.Idle()
	return asWriteFault("--output", f.Address(name), err)
}

func (f s3Folder) Address(name string) string { return f.path(name).String() }

// Make has nothing to do: a folder exists once a key has its prefix.
func (s3Folder) Make(context.Context) error { return nil }

func (f s3Folder) Names(ctx context.Context) (names []string, err error) {
	for listing := f.client.List(f.prefix).Shallow(); listing.More() && err == nil; {
		var objects []s3.Object
		objects, err = listing.Next(ctx)
		for _, object := range objects {
			if name := strings.TrimPrefix(object.Key, f.prefix.Key); name != "" {
				names = append(names, name)
			}
		}
	}
	return names, f.finish("", err)
}

func (f s3Folder) Move(ctx context.Context, from, to string) error {
	object, err := f.client.Stat(ctx, f.path(from))
	if err != nil || from == to {
		return f.finish(from, err)
	}
	if err := f.client.Copy(ctx, object, f.path(to)); err != nil {
		return f.finish(to, err)
	}
	return f.Remove(ctx, from)
}

func (f s3Folder) Remove(ctx context.Context, name string) error {
	return f.finish(name, f.client.Delete(ctx, f.path(name)))
}
