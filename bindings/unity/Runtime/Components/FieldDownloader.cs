using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;

namespace Bolide
{
    /// <summary>Fetches the changes of the field beside it from a web server or CDN that serves a save folder, nearest first.</summary>
    [DefaultExecutionOrder(950), DisallowMultipleComponent, AddComponentMenu("Bolide/Field Downloader")]
    public sealed class FieldDownloader : BolideBehaviour
    {
        [Tooltip("The address of the served folder. Its query, if it has one, goes with each file. With none, nothing is fetched.")]
        public string url = "";
        [Min(1), Tooltip("Seconds between checks for new changes.")]
        public float refreshInterval = 10;
        [Min(1), Tooltip("Seconds after which a request that receives nothing is tried again.")]
        public float timeout = 10;
        [Range(1, 16), Tooltip("How many sectors are fetched at once.")]
        public int maxRequests = 4;
        [Tooltip("For a folder of version 1, which has no manifest: take every missing file to mean no changes, even before a good file shows that the address is right.")]
        public bool trustMissingFiles;
        [Tooltip("Called with what went wrong. The rocks concerned stay pending, and the request is tried again later.")]
        public UnityEvent<string> onFailed = new UnityEvent<string>();

        [NonSerialized] readonly HashSet<string> logged = new HashSet<string>();
        [NonSerialized] SectorDownloader downloader;
        [NonSerialized] string usedUrl;
        [NonSerialized] FileAddress usedAddressOf;

        /// <summary>Gives each file an address of its own, such as a signed URL. It is used in place of <see cref="url"/>.</summary>
        [field: NonSerialized]
        public FileAddress AddressOf { get; set; }

        /// <summary>Whether the server has answered, and no sector near the sensors is pending.</summary>
        public bool IsIdle => downloader != null && downloader.IsIdle;

        protected override bool RebuildsEveryFrame => true;

        protected override void Rebuild()
        {
            if (!TryGetComponent(out FieldBehaviour shown)) throw new BolideException(Status.InvalidArgument, "It needs an Asteroid Field or an Asteroid Field 3D on its object.");
            if (!shown.IsStreaming || url != usedUrl || AddressOf != usedAddressOf) OnRelease();
            if (!shown.IsStreaming || (AddressOf == null && string.IsNullOrWhiteSpace(url))) return;
            if (!shown.IsRemote) throw new BolideException(Status.InvalidArgument, "Turn on the Asteroid Field's Remote Changes before it loads its level.");
            downloader ??= Own(NewDownloader());
            (downloader.ManifestInterval, downloader.Timeout) = (Seconds(refreshInterval), Seconds(timeout));
            (downloader.MaxRequests, downloader.TrustMissingFiles) = (Math.Max(maxRequests, 1), trustMissingFiles);
            downloader.Update(shown.Field, shown.WidestStream);
        }

        protected override void OnRelease()
        {
            Release(ref downloader);
            logged.Clear();
        }

        void Reset()
        {
            if (TryGetComponent(out FieldBehaviour shown)) shown.remoteChanges = true;
        }

        static TimeSpan Seconds(float seconds) => TimeSpan.FromSeconds(seconds > 0.01 ? Math.Min(seconds, 1e9) : 0.01);

        SectorDownloader NewDownloader()
        {
            Uri folder = null;
            if (AddressOf == null && !(Uri.TryCreate(url.Trim(), UriKind.Absolute, out folder) && (folder.Scheme is "http" or "https")))
                throw new BolideException(Status.InvalidArgument, "The URL must be an address that starts with https:// or http://.");
            var made = AddressOf != null ? new SectorDownloader(AddressOf, new WebRequestTransport()) : new SectorDownloader(folder, new WebRequestTransport());
            made.Failed += (sector, problem) => Report(sector.FileName, problem);
            made.ManifestFailed += problem => Report(Field.ManifestFileName, problem);
            (usedUrl, usedAddressOf) = (url, AddressOf);
            return made;
        }

        void Report(string file, string problem)
        {
            // Until the first manifest has come, its failure is reported again for the sector that waits for it.
            if (problem.StartsWith(Field.ManifestFileName + ":", StringComparison.Ordinal)) return;
            if (logged.Add(problem)) Debug.LogWarning($"{name} could not fetch {file}, and keeps trying: {problem}", this);
            onFailed.Invoke($"{file}: {problem}");
        }
    }
}
