<script lang="ts">
  import { getGallery } from './gallery';

  const { id, alt, size }: { id: string; alt: string; size: string } = $props();
  const gallery = getGallery();
</script>

<span style:width={size}>
  {#await gallery.url(id) then src}
    <img {src} {alt} />
  {:catch}
    <small>Picture missing</small>
  {/await}
</span>

<style>
  span {
    display: block;
    flex: none;
    aspect-ratio: 1;
    overflow: hidden;
    border-radius: 4px;
    background: var(--wash);
  }
  img {
    display: block;
    width: 100%;
    height: 100%;
    object-fit: contain;
  }
</style>
