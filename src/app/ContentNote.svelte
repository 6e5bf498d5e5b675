<script lang="ts"></script>

<p class="aside">
  These studies draw out stereotypes. The words in italics are a model’s, shown as it wrote them,
  and say nothing true about any group.
</p>

<style>
  p {
    margin: 0.6rem 0;
  }
</style>
