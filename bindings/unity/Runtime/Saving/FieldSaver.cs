using System;
using System.IO;
using System.Threading.Tasks;
using UnityEngine;

namespace Bolide
{
    /// <summary>Saves a component's field, and reports what goes wrong.</summary>
    sealed class FieldSaver
    {
        readonly Field field;
        readonly FieldBehaviour owner;
        readonly ResultList<Sector> unsaved = new ResultList<Sector>();
        Task writing;
        bool isAsked;
        double checkedAt = Time.unscaledTimeAsDouble;

        public FieldSaver(Field field, FieldBehaviour owner) => (this.field, this.owner) = (field, owner);

        /// <summary>Why the last save failed, or null.</summary>
        public string Problem { get; private set; }

        public bool IsBusy => isAsked || writing != null;

        public static string Folder(string name) => string.IsNullOrEmpty(name) ? null : Path.Combine(Application.persistentDataPath, name);

        /// <summary>Starts a save now, or in the first update after the one that is being written.</summary>
        public void Begin()
        {
            isAsked = writing != null || field.IsSaving;
            if (!isAsked) Try(() => writing = field.SaveAsync());
        }

        public void Update(float interval)
        {
            if (writing?.IsCompleted == true) Finish();
            // A listener may have disabled the component.
            if (field.IsClosed || writing != null || field.IsSaving) return;
            if (interval > 0 && Time.unscaledTimeAsDouble - checkedAt >= interval)
            {
                checkedAt = Time.unscaledTimeAsDouble;
                field.UnsavedSectors(unsaved);
                isAsked |= unsaved.Count > 0;
            }
            if (isAsked) Begin();
        }

        /// <summary>Waits for the disk. Returns how many sectors must wait for the server's copy.</summary>
        public int SaveNow()
        {
            int waiting = 0;
            if (writing != null) Finish();
            isAsked = false;
            // A listener may answer a conflict by making its change again.
            if (!field.IsClosed && Try(() => waiting = field.Save()) && !field.IsClosed) Try(() => waiting = field.Save());
            return waiting;
        }

        public void Close()
        {
            int waiting = SaveNow();
            if (waiting > 0) Debug.LogWarning($"{owner.name}: changes in {waiting} sectors are lost, because those never arrived.", owner);
        }

        void Finish()
        {
            Task written = writing;
            writing = null;
            Try(() =>
            {
                written.GetAwaiter().GetResult();
                field.TryFinishSave(out _);
            });
        }

        /// <summary>Returns whether there were conflicts.</summary>
        bool Try(Action step)
        {
            try
            {
                step();
                if (writing == null) Problem = null;
                return false;
            }
            catch (BolideException error)
            {
                // In a conflict, everything else was saved.
                string problem = error.Status == Status.Conflict ? null : error.Message;
                if (problem != null && problem != Problem) Debug.LogError($"{owner.name} was not saved: {problem}", owner);
                Problem = problem;
                return ReportConflicts();
            }
        }

        bool ReportConflicts()
        {
            int count = owner.TakeConflicts(field, out Action announce);
            if (count == 0) return false;
            Debug.LogWarning($"{owner.name}: another game with this save folder changed {count} of the same rocks first, and its changes stand.", owner);
            announce();
            return true;
        }
    }
}
