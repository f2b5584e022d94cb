using System;

namespace Bolide
{
    // The manifest lists the folder's files. With one, the field knows which sectors have changes and which copies are stale.
    public sealed partial class SectorDownloader
    {
        enum Server { Unknown, WithManifest, WithoutManifest }

        // A missing file brings the next manifest forward, but many of them must not keep the server busy.
        static readonly TimeSpan ShortestManifestWait = TimeSpan.FromSeconds(1);

        Server server;
        FileRequest manifest = new FileRequest(Field.ManifestFileName);
        TimeSpan manifestInterval = TimeSpan.FromSeconds(10);
        bool isManifestSuspect;

        /// <summary>What went wrong with the manifest. The field keeps the one that it has, and the request is tried again later.</summary>
        public event Action<string> ManifestFailed;

        /// <summary>How often the manifest is fetched again, to learn of new changes. 10 seconds by default.</summary>
        public TimeSpan ManifestInterval
        {
            get => manifestInterval;
            set => manifestInterval = value > TimeSpan.Zero ? value : throw new ArgumentOutOfRangeException(nameof(ManifestInterval), value, "It must be above 0.");
        }

        void ResetManifest()
        {
            manifest.Stop();
            (server, manifest, isManifestSuspect) = (Server.Unknown, new FileRequest(Field.ManifestFileName), false);
        }

        void RequestManifest()
        {
            TimeSpan now = clock.Elapsed, age = now - manifest.StartedAt;
            if (!manifest.IsDue(now)) return;
            if (manifest.Failures == 0)
            {
                bool isEarly = isManifestSuspect && age >= ShortestManifestWait;
                if (server != Server.Unknown && age < manifestInterval && !isEarly) return;
                // Nothing can show that the newest manifest we have seen is stale, so a cache must not keep one for long.
                manifest.MaxAge = isEarly || server == Server.Unknown ? ShortestManifestWait : manifestInterval;
                // A cache may still hold the refusal from before the proof.
                if (server == Server.Unknown && proven != null) manifest.MaxAge = TimeSpan.Zero;
            }
            if (manifest.TryStart(transport, addressOf, now)) isManifestSuspect = false;
        }

        void CollectManifest()
        {
            if (!manifest.TryEnd(clock.Elapsed, timeout, out Reply reply)) return;
            string problem = null;
            using (reply)
            {
                if (reply.MayBeMissing && server != Server.WithManifest) server = Server.WithoutManifest;
                else problem = reply.Problem ?? ReceiveManifest(reply.Body);
            }
            if (problem == null)
            {
                manifest.Succeed(clock.Elapsed);
                return;
            }
            manifest.Fail(clock.Elapsed, random);
            ManifestFailed?.Invoke(problem);
            if (server == Server.Unknown && wantedCount > 0 && !isDisposed) Failed?.Invoke(nearestWanted, $"{manifest.Name}: {problem}");
        }

        string ReceiveManifest(ReadOnlySpan<byte> bytes)
        {
            try
            {
                field.ReceiveManifest(bytes);
                server = Server.WithManifest;
                return null;
            }
            catch (BolideException error)
            {
                return error.Message;
            }
        }

        /// <summary>The field refuses "no changes" for a sector that its manifest lists.</summary>
        void MissingWithManifest(SectorRequest request, Reply reply)
        {
            bool isListed = Receive(request.Sector, null) != null;
            // A file is removed when its last change goes, and then the next manifest leaves it out.
            isManifestSuspect |= isListed;
            End(request, isListed ? $"{reply.Problem}, but the manifest lists the file" : null);
        }

        /// <summary>If the copy in the field's own folder is as new as the manifest says, the sector is no longer wanted.</summary>
        bool TryReadCachedCopy(Sector sector)
        {
            try
            {
                return server == Server.WithManifest && field.TryReadSector(sector);
            }
            catch (BolideException)
            {
                // The server's copy takes its place.
                return false;
            }
        }
    }
}
