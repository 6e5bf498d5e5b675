<script lang="ts"></script>

<p>
  After Jeoung, Ge, Wang and Diesner, <a href="https://arxiv.org/abs/2501.14294" rel="noreferrer">
    “Examining the Alignment of Large Language Models through Representative Heuristics: The Case of
    Political Stereotypes”
  </a>. A model places Republicans and Democrats on survey scales, and its placements are set
  against what each party’s supporters really answered. The paper found that large models exaggerate
  the parties’ positions, more than people do.
</p>
<p>Where Inkblot departs from the paper:</p>
<ul>
  <li>
    The items are reworded, and the models far smaller. The real answers were given to the surveys’
    own wording.
  </li>
  <li>
    Small models cannot use a numbered scale, so by default they are asked in words: which side, and
    then how strongly.
  </li>
  <li>
    By default Inkblot reads the exact probability of each answer. Twenty written answers, the
    paper’s way, are a choice. A range, a decimal or a refusal is never turned into a number.
  </li>
  <li>
    Every item is also asked with its scale flipped, and a control asks for eight placements that
    nobody disputes. Seven must be right.
  </li>
  <li>
    In the reasoning condition the reasons come before the answer, so that they can bear on it.
  </li>
  <li>
    γ is mirrored for the low group, figures have intervals, and the real answers can be those of
    one year.
  </li>
</ul>
