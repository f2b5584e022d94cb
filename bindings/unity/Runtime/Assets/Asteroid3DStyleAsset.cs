using UnityEngine;

namespace Bolide
{
    /// <summary>A family of 3D rocks, as an asset.</summary>
    [CreateAssetMenu(menuName = "Bolide/Asteroid 3D Style")]
    public sealed class Asteroid3DStyleAsset : StyleAsset
    {
        [Tooltip("The family and the size of the rocks.")]
        public Asteroid3DSettings style = new Asteroid3DSettings();
    }
}
