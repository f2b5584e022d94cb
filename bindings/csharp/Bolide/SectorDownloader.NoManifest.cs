using System;

namespace Bolide
{
    // A version 1 folder has no manifest, and no file for a sector with no changes. A wrong address looks the same, and so
    // does a signature that has expired. A good file is the proof that the address is right, and that we may read it.
    public sealed partial class SectorDownloader
    {
        static readonly TimeSpan ShortestProofWait = TimeSpan.FromSeconds(1);

        // The smallest good file so far, which is fetched again when new proof is needed.
        FileRequest proof;
        Sector proofSector;
        int proofBytes;
        bool isProofNeeded;
        // When the first proof arrived, and when the request for the latest one started. Null if the latest failed.
        (TimeSpan First, TimeSpan Latest)? proven;

        /// <summary>
        /// Set it if you know that the address is right. Where the folder has no manifest, every 403 and 404 then means
        /// "no changes". By default they mean that only once the server has sent a good file.
        /// </summary>
        public bool TrustMissingFiles { get; set; }

        void ResetProof()
        {
            proof?.Stop();
            (proof, proven, isProofNeeded) = (null, null, false);
        }

        void Served(Sector sector, TimeSpan askedAt, int bytes)
        {
            if (server != Server.WithoutManifest) return;
            if (proof == null || bytes < proofBytes && !proof.IsRunning) (proof, proofSector, proofBytes) = (new FileRequest(sector.FileName), sector, bytes);
            if (proven is var (first, latest))
            {
                proven = (first, askedAt > latest ? askedAt : latest);
                return;
            }
            proven = (clock.Elapsed, askedAt);
            // The answers so far may be from before the folder was there or could be read, so they are asked for again.
            // That goes for the manifest too, and the sectors wait for it.
            ResetManifest();
            foreach (SectorRequest request in requests.Values) request.File.DueAt = TimeSpan.Zero;
        }

        void MissingWithoutManifest(SectorRequest request, Reply reply)
        {
            if (TrustMissingFiles) End(request, Receive(request.Sector, null));
            else if (proven == null)
            {
                isProofNeeded = true;
                End(request, $"{reply.Problem}, and has sent no manifest or good file to show that the address is right");
            }
            // It was asked for before the proof came, and is still due.
            else if (request.File.StartedAt < proven.Value.First) return;
            else if (reply.StatusCode == 404) End(request, Receive(request.Sector, null));
            else request.DeniedAt = clock.Elapsed;
        }

        /// <summary>A 403 means "no changes" only if the server sent a good file both before and after it.</summary>
        void Decide(SectorRequest request)
        {
            if (server == Server.WithManifest) request.DeniedAt = null;
            else if (proven == null || proven.Value.First > request.DeniedAt) End(request, "the server answered 403, and has stopped sending a file that it sent before");
            else if (proven.Value.Latest >= request.DeniedAt) End(request, Receive(request.Sector, null));
            else isProofNeeded = true;
        }

        void RequestProof()
        {
            if (isProofNeeded && proof?.IsDue(clock.Elapsed) == true)
            {
                proof.MaxAge = TimeSpan.Zero;
                if (!proof.TryStart(transport, addressOf, clock.Elapsed)) return;
            }
            isProofNeeded &= proof?.IsRunning == false && server == Server.WithoutManifest;
        }

        void CollectProof()
        {
            if (proof == null || !proof.TryEnd(clock.Elapsed, timeout, out Reply reply)) return;
            using (reply)
            {
                if ((reply.Problem ?? Receive(proofSector, reply)) == null)
                {
                    proof.Succeed(proof.StartedAt + ShortestProofWait);
                    Served(proofSector, proof.StartedAt, proofBytes);
                    return;
                }
            }
            proof.Fail(clock.Elapsed, random);
            proven = null;
        }
    }
}
